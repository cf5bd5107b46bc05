// Places: the points that an agent can walk to and stand on.
#pragma once

#include "service/tick/agent.h"

enum { MAX_PLACES = 4096, MAX_LOOKERS = 4 };

typedef struct {
    const Vec3 *positions; // rounded as `memory` holds them
    int count;
} Places;

// Returns places within `range` of `centre`, in a fixed order. They last until the next call. For speed, some
// may turn out to be no place at all: see places_is_valid.
Places places_list(Agent *agent, Vec3 centre, double range);

// Whether the agent can stand on a point of the last list, and walk to it.
bool places_is_valid(Agent *agent, int index);

// Returns the length of the agent's route to the position, or infinity. The length is never less than the
// distance on the ground. `index` is the position's in the last list, or NONE.
double places_route_distance(Agent *agent, Vec3 position, int index);

// Whether any of the agent's body would show to `looker`, if the agent stood at the position. `index` is as
// above.
bool places_is_exposed(Agent *agent, const Placement *looker, Vec3 position, int index);
