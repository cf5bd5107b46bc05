// Turns tiles, in cells and as objects, into walls. Each function returns false if it added a fault.
#pragma once

#include "api/importers/tiled/cells.h"
#include "api/importers/tiled/wall_builder.h"
#include "api/importers/tiled/wall_layers.h"

typedef struct TileCollider TileCollider;

// Caches each tile's collider. Initialise it with `by_tileset` NULL.
typedef struct {
    WallBuilder *builder;
    bool obeys_collides_false;  // a tile whose "collides" is false makes no wall, even with shapes
    TileCollider ***by_tileset; // indexed by tileset, then by tile and flip
} ColliderCache;

// Adds cells of the builder's current layer.
bool tile_colliders_add_run(ColliderCache *cache, LayerRole role, CellRun run);

// Adds all the cells of the builder's current layer, except features.
bool tile_colliders_add_layer(ColliderCache *cache, LayerRole role);

// Adds the builder's current object, which is a tile, by its tileset's collision shapes.
bool tile_colliders_add_object(const ColliderCache *cache, LayerRole role);

// Gives the outline of the builder's current object. A tile's outline is its whole rectangle.
bool tile_colliders_outline_object(WallBuilder *builder, Contour *contour);
