// Places: the points that an agent can walk to and stand on.
//
// A pick's list holds places, and groups of places that are worked out only if the pick asks for them. For
// speed, a listed place may turn out to be none: see places_is_valid. A batch has one list at a time.
#pragma once

#include "service/pick/place_query.h"
#include "service/tick/agent.h"

PlaceList *places_list(Agent *agent, const PlaceQuery *query);
int places_count(const PlaceList *list);
bool places_is_group(const PlaceList *list, int index);
const Extent *places_extent(const PlaceList *list, int index);

// Adds the group's places, or smaller groups, to the end of the list.
void places_expand(PlaceList *list, int index);

// Raises the place's `least_route` by a quick test. Returns true if that shows a detour that was not known.
bool places_find_detour(PlaceList *list, int index);

// Whether the agent can stand at the place, and walk to it.
bool places_is_valid(PlaceList *list, int index);

// Returns the length of the agent's route to the position, or infinity. `index` is the position's in the
// list, or NONE.
double places_route_distance(Agent *agent, Vec3 position, int index);
