// The places of bodies that keep to lines: a side-scroller's own line, and a platformer's ground.
#pragma once

#include "service/pick/places_list.h"

void places_add_along_x(PlaceList *list);
void places_add_on_platforms(PlaceList *list);
