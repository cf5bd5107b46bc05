// Builds the mesh of a flat map, by triangulating its outlines. The mesh covers the whole legal plane, walls
// too.
#pragma once

#include "service/nav/bake/layout.h"
#include "service/nav/map.h"

// A mesh, before anything is derived from it.
typedef struct {
    Mesh mesh;
    Box box;                 // round the outline
    Floors floors;           // only for a navmesh
    IntList *door_triangles; // by the door's index in the layout
    int *area_of;            // by triangle, as for areas_install; NULL if the layout has no areas
} BakedMesh;

// The mesh lives in `arena`.
BakeFault flat_mesh_build(Work *work, Arena *arena, const Layout *layout, BakedMesh *baked);
