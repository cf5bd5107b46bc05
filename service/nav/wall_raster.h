// Makes a WallGrid by drawing walls into its cells. That is several times quicker than wall_grid_build, and
// can add to an existing grid, but the cells' reach is less exact. Derived maps use it.
#pragma once

#include "service/nav/wall_grid.h"

// The grid lives in `arena`.
WallGrid wall_raster_build(Work *work, Arena *arena, const Wall *walls, const BoxTree *tree);

// Returns a copy of the grid that also lists walls[added[i]], which must lie within its layout.
WallGrid wall_raster_add(Work *work, Arena *arena, const WallGrid *old, const Wall *walls, const int *added,
                         int count);
