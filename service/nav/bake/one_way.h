// Makes a map's one-way platforms, from the layout's one-way obstacles and its grid's one-way cells.
#pragma once

#include "service/nav/bake/layout.h"

// Adjacent one-way cells of a row become one platform.
BakeFault one_way_install(Work *work, Arena *arena, const Layout *layout, Map *map);

// Takes the one-way obstacles out of the layout. Returns the former index of each obstacle that is left.
const int *one_way_remove(Work *work, Layout *layout);
