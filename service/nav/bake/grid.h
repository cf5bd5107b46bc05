// A grid's share of a bake.
#pragma once

#include "service/nav/bake/layout.h"
#include "service/nav/bake/outline.h"

// Adds the lines between unlike cells, each as long as it can be.
void grid_outline(Work *work, const Grid *grid, Outline *outline);

Surface grid_surface_at(const Grid *grid, Vec2 point);
