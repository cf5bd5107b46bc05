// The places that depend on who looks: just inside each shadow, where the nearest cover always is, and just
// outside it, to peek from.
#pragma once

#include "service/pick/places_list.h"

void places_add_shadows(PlaceList *list, const Looker *looker);

// Where sight passes over ledges or a raw level's low walls, a corner may cast a shadow that the mesh does
// not show. So there each corner gets places of its own, within the reach that the second function returns.
void places_add_behind_corner(PlaceList *list, const Corner *corner);
double places_reach_behind_corner(const PlaceList *list);
