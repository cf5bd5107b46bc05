// The places that depend only on the map: a lattice over the floor, and places along walls and at corners.
#pragma once

#include "service/pick/places_list.h"

void places_add_lattice(PlaceList *list);
void places_add_along_walls(PlaceList *list);
