// Places: the points that an agent can walk to and stand on.
//
// A pick's list holds places, and groups of places that are worked out only if the pick asks for them. For
// speed, a listed place may turn out to be none: see places_is_valid. A batch has one list at a time.
#pragma once

#include "service/tick/agent.h"

// The limits of one list. It follows the shadows of at most MAX_LOOKERS picks.
enum { MAX_PLACES = 4096, MAX_PLACE_GROUPS = 16384, MAX_LOOKERS = 4 };

typedef struct PlaceScratch PlaceList;

// A pick whose sight matters.
typedef struct {
    int pick;
    Placement placement;
    bool rules_out; // a place that it sees cannot win, so the list may leave that place out
} PlaceLooker;

typedef struct {
    Vec3 centre;
    double range;
    PlaceLooker lookers[MAX_LOOKERS];
    int looker_count;
} PlaceQuery;

// Where a place, or every place of a group, is. It is finite.
typedef struct {
    Box box;
    Span heights;
} Extent;

PlaceList *places_list(Agent *agent, const PlaceQuery *query);
int places_count(const PlaceList *list);
bool places_is_group(const PlaceList *list, int index);
const Extent *places_extent(const PlaceList *list, int index);

// Adds the group's places, or smaller groups, to the end of the list.
void places_expand(PlaceList *list, int index);

// Whether the agent can stand at the place, and walk to it.
bool places_is_valid(PlaceList *list, int index);

// Returns the length of the agent's route to the position, or infinity. `index` is the position's in the
// list, or NONE.
double places_route_distance(Agent *agent, Vec3 position, int index);

// Returns the agent's body, if it stood or hovered at the point.
Placement places_body_at(const Agent *agent, Point point);

// Whether any of that body would show to the looker.
bool places_is_exposed(const Agent *agent, const Placement *looker, Point point);

// The same, more quickly, for a place of the list. Returns false if the pick is not among the list's lookers.
bool places_test_exposure(const Agent *agent, int pick, int index, bool *is_exposed);
