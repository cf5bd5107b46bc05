// From a layout to a map.
#pragma once

#include "service/nav/bake/layout.h"
#include "service/nav/map.h"

// The map lives in `arena`. Returns NULL, and says why in `fault`, if the layout is no map.
const Map *bake_map(Work *work, Arena *arena, const Layout *layout, BakeFault *fault);

// Builds the index for a point's routes now. Else it is built once enough routes have been searched for.
void bake_index(Work *work, const Map *map);
