// A uniform grid that lists the navmesh triangles over each cell. An AABB tree alone returns many triangles
// that are nowhere near, since a navmesh's triangles are long and thin.
#pragma once

#include "service/nav/mesh.h"

// A cell's range in `lists`. `first` is NONE if the cell has too many triangles to list, and the tree is
// used.
typedef struct {
    int first, end;
} TriangleCell;

typedef struct {
    BoxTree tree;
    BoxTree lists; // only `items` is set, so that a BoxScan can read a cell's list
    const TriangleCell *cells;
    GridLayout layout;
} TriangleGrid;

TriangleGrid triangle_grid_build(Work *work, Arena *arena, const Mesh *mesh);

// Indexes just those triangles. It is quick to build, as it has only the tree.
TriangleGrid triangle_grid_build_for(Work *work, Arena *arena, const Mesh *mesh, const IntList *triangles);

// Begins a scan of the triangles that may be within TOLERANCE of the point. Grid and tree give the same
// order.
void triangle_grid_scan(BoxScan *scan, Work *work, const TriangleGrid *grid, Vec2 point);
