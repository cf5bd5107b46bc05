// Detour on the tiles of a level, in voxels: x and z are the ground, and y is up.
#pragma once

#include "service/nav/level/recast.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DetourTiles DetourTiles;

typedef struct {
    float at[3];
} Voxel;

// Each of these ends the program if anything fails.
DetourTiles *detour_tiles_new(const RecastSettings *settings, int tile_count);
void detour_tiles_add(DetourTiles *tiles, int column, int row, const RecastTile *tile);
void detour_tiles_free(DetourTiles *tiles);

struct DetourMesh *detour_tiles_mesh(DetourTiles *tiles);

// The series of points is the same in every run.
Voxel detour_tiles_random_point(DetourTiles *tiles);

// Returns the route's length on the ground, or a negative number if it does not reach the goal.
double detour_tiles_route(DetourTiles *tiles, Voxel from, Voxel to);

#ifdef __cplusplus
}
#endif
