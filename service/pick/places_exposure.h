// Whether a body would fit at a place, and whether it would show there.
#pragma once

#include "service/pick/places_list.h"

// The share of a body's height at which a raw level must hide its head.
#define HEAD_SHARE 0.95

// Fills in the looker's `eye` and `level_eye`.
void places_locate_eye(const Agent *agent, Looker *looker);

bool places_fit(PlaceList *list, int index);

// Whether any of the agent's body would show at the place.
bool places_show_listed(PlaceList *list, int index, const Looker *looker);

static inline bool places_is_cover(PlaceList *list, int index, const Looker *looker) {
    return !places_show_listed(list, index, looker) && places_fit(list, index);
}

// Returns the agent's body, if it stood or hovered at the point.
Placement places_body_at(const Agent *agent, Point point);

// Whether any of that body would show to the looker.
bool places_is_exposed(const Agent *agent, const Placement *looker, Point point);

// The same, more quickly, for a place of the list. Returns false if the pick is not among the list's lookers.
bool places_test_exposure(const Agent *agent, int pick, int index, bool *is_exposed);
