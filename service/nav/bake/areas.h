// The table of a map's areas. During a bake, areas are numbered with the grid's or navmesh's legend first,
// and then the layout's areas.
#pragma once

#include "service/nav/bake/layout.h"

// Returns, for each area's number, the number of the first area with the same kind, cost and speed.
const int *areas_find_first_equal(Work *work, const Layout *layout);

// `area_of` is by triangle: an area's number, or NONE. It must live in `arena`, or be NULL. The map keeps
// only the areas that cover something other than wall.
void areas_install(Work *work, Arena *arena, const Layout *layout, int *area_of, Map *map);
