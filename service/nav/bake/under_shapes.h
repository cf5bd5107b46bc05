// Finds the facets that an obstacle or a door stands on. Over stacked floors, a shape stands on the floor
// that is nearest to its points' height, or on all floors between its lowest and highest points.
#pragma once

#include "service/nav/bake/facets.h"
#include "service/nav/bake/shapes.h"

// Returns a list of facets for each shape. The shapes are the doors of `drawn`, and the facets must already
// be cut along them.
IntList *facets_under_shapes(Work *work, const Facets *facets, const int *twins, WeldTolerance tolerance,
                             Shapes *shapes, const Layout *drawn);

// Given all the facets that one shape covers from above, keeps those that it stands on.
void facets_keep_own_floor(Work *work, const Facets *facets, const int *twins, WeldTolerance tolerance,
                           const Polygon *shape, IntList *under);
