// Constrained Delaunay triangulation of the whole legal plane.
//
// GEOS 3.11 has one, but it fails on about half of real maps (polygons with holes), and cutting them up
// first moves walls. This one is exact on the lattice and adds no point but the four of the frame.
#pragma once

#include "service/nav/bake/outline.h"
#include "service/nav/mesh.h"

// Fills all of `mesh` but its surfaces, in `arena`. Returns, by edge, whether it lies on a line of the
// outline; or NULL if two lines cross.
const bool *triangulate(Work *work, Arena *arena, const Outline *outline, Mesh *mesh);
