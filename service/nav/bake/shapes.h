// The polygons' share of a bake: their outlines, and what they cover.
#pragma once

#include "service/nav/bake/layout.h"

#include "service/nav/bake/outline.h"

typedef struct Shapes Shapes;

// Adds the layout's bounds, obstacles and doors to `outline`. Returns NULL, and says why in `fault`, if it
// cannot.
Shapes *shapes_outline(Work *work, const Layout *layout, Outline *outline, BakeFault *fault);

// The surface as far as bounds and obstacles go.
Surface shapes_surface_at(const Shapes *shapes, Vec2 point);

// The doors that cover the point, by their place in the layout. The list lasts until the next call.
const IntList *shapes_doors_at(Shapes *shapes, Vec2 point);
