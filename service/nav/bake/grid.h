// The part of a bake that reads a tile grid.
#pragma once

#include "service/nav/bake/layout.h"
#include "service/nav/bake/outline.h"

// Adds the borders between cells with different surfaces or areas, merged into the longest possible lines.
// `first_equal` is from areas_find_first_equal.
void grid_outline(Work *work, const Grid *grid, const int *first_equal, Outline *outline);

Surface grid_surface_at(const Grid *grid, Vec2 point);

// Returns an index of the grid's legend, or NONE.
int grid_area_at(const Grid *grid, Vec2 point);
