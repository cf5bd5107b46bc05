// Baking: turns an importer's Layout into a Map that is ready for queries.
#pragma once

#include "service/nav/bake/layout.h"
#include "service/nav/map.h"

// The map lives in `arena`. Returns NULL, and says why in `fault`, if the layout cannot be baked.
const Map *bake_map(Work *work, Arena *arena, const Layout *layout, BakeFault *fault);
