// Whether a body would fit at a place, and whether it would show there.
#pragma once

#include "service/pick/places_list.h"

bool places_fit(PlaceList *list, int index);

// Whether any of the agent's body would show at the point, which is on the floor. `eye` is the looker's
// line_of_sight_spot.
bool places_show_body(const Agent *agent, const Placement *looker, Spot eye, Point point);

// The same for a place of the list. A place at which the body does not fit counts as either.
bool places_show_listed(PlaceList *list, int index, const Looker *looker);

static inline bool places_is_cover(PlaceList *list, int index, const Looker *looker) {
    return places_fit(list, index) && !places_show_listed(list, index, looker);
}
