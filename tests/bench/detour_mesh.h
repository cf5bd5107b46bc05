// Bakes a flat map with Recast, into a mesh for Detour. Any failure ends the program.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "tests/bench/maps.h"

// A grid has voxels of half a cell, and exact walls. Hexagons have voxels of an eighth.
struct DetourMesh *detour_mesh_bake(const BenchMap *map);
void detour_mesh_free(struct DetourMesh *mesh);

double detour_mesh_route(struct DetourMesh *mesh, const float *from, const float *to, float climb);

#ifdef __cplusplus
}
#endif
