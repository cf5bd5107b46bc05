// Decides which layers of a Tiled map make walls, and in what way.
#pragma once

#include "api/importers/importers.h"
#include "api/importers/tiled/model.h"

typedef enum {
    WALLS_NONE,
    WALLS_ALL,           // every non-empty cell and every object is a wall
    WALLS_BY_TILESET,    // tiles with collision shapes or "collides" are walls
    WALLS_ALL_OR_SHAPES, // like WALLS_ALL, but a tile with collision shapes uses those
} LayerRole;

typedef struct {
    enum { SELECTED_BY_USER, SELECTED_BY_NAME, SELECTED_BY_TILESET } basis;
    const LayerRole *roles; // one for each layer
} WallLayers;

// Returns a flag for each layer: whether the upload names the layer itself, in `walls` or `shapes`.
const bool *wall_layers_named(Work *work, const TiledMap *map, const UploadParams *upload);

// Selects the layers that the upload names; or else those named like "collision"; or else the visible layers,
// by their tilesets. Selecting a group selects all of its layers. Adds a fault for a name that the map lacks.
// A layer that is a feature is never selected.
WallLayers wall_layers_select(Faults *faults, const TiledMap *map, const UploadParams *upload);

// Returns a phrase for messages, such as `its layers are "Ground", "Trees"`.
const char *wall_layers_list(Faults *faults, const TiledMap *map);

// Returns advice on how to select layers, with `example` as the example, and lists the map's layers.
const char *wall_layers_advice(Faults *faults, const TiledMap *map, const TiledLayer *example);
