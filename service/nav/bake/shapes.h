// The part of a bake that reads polygons: their outlines, and point-in-polygon tests.
#pragma once

#include "service/nav/bake/layout.h"

#include "service/nav/bake/outline.h"

typedef struct Shapes Shapes;

// Adds the layout's bounds, obstacles, doors and areas to `outline`. Returns NULL, and says why in `fault`,
// if it cannot. `first_equal` is from areas_find_first_equal, and is read only if there are areas.
Shapes *shapes_outline(Work *work, const Layout *layout, const int *first_equal, Outline *outline,
                       BakeFault *fault);

// The surface at the point, going only by the bounds and obstacles.
Surface shapes_surface_at(const Shapes *shapes, Vec2 point);

// Returns the index in the layout of the last area that contains the point, or of an equal area; or NONE.
int shapes_area_at(const Shapes *shapes, Vec2 point);

// Lists the doors that contain the point, by their index in the layout. The list lasts until the next call.
const IntList *shapes_doors_at(Shapes *shapes, Vec2 point);
