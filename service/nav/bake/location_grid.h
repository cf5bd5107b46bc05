// Builds the grid from which a flat mesh locates a point: each cell names the triangle at its middle.
#pragma once

#include "service/nav/map.h"

// The grid covers `box`, and lives in `arena`.
LocationGrid location_grid_build(Work *work, Arena *arena, const Mesh *mesh, Box box);

// A grid that is quicker to build, for a map that may serve just one tick.
LocationGrid location_grid_build_coarse(Work *work, Arena *arena, const Mesh *mesh, Box box);
