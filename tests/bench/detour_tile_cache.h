// Detour's tile cache over a tower defence's field. It rebuilds each tile that a changed obstacle touches.
#pragma once

#include "tests/bench/detour.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "tests/bench/towers.h"

typedef struct DetourTileCache DetourTileCache;

DetourTileCache *detour_tile_cache_new(const TowerField *field);
void detour_tile_cache_free(DetourTileCache *cache);

// The mesh belongs to the cache.
Detour *detour_tile_cache_mesh(DetourTileCache *cache);

// Moves the towers that are not where they were, and brings the mesh up to date.
void detour_tile_cache_update(DetourTileCache *cache, const Place *towers);

#ifdef __cplusplus
}
#endif
