// What feature_shapes.h and feature_links.h collect, and how both read properties and report faults.
#pragma once

#include "api/importers/tiled/tile_colliders.h"

// An object, or a tile in a layer's cells.
typedef struct {
    const TiledLayer *layer;
    const TiledObject *object; // NULL for a cell
    const TiledTile *tile;     // or NULL
    Vec2 cell;                 // for a cell: its column and row
} FeatureSource;

typedef struct {
    FeatureSource source;
    Link link; // with no id until feature_links_finish
} FoundLink;

typedef struct CellShapes CellShapes;

typedef struct {
    Faults *faults;
    const TiledMap *map;
    double scale;
    bool skips_faults; // the map is in a store, so it must load
    const TiledLayer *layer;
    bool *is_used; // by layer

    Polygons one_way, area_shapes;
    LIST(Area) areas; // one for each of `area_shapes`
    int corners;
    CellShapes *cells; // NULL until a cell is a feature

    LIST(FoundLink) links;
    LIST(CellRun) link_cells; // of the current layer
} FeatureBuilder;

// Returns a phrase for messages, such as `the object "gap" (id 7) in the layer "Links"`.
const char *feature_describe(Faults *faults, FeatureSource source);

// Adds a 422 that starts with the source's description, and returns false.
bool feature_refuse(Faults *faults, FeatureSource source, const char *code, const char *cause);

// Call this after a fault. If the map must load, it clears the faults, makes the object (which may be NULL)
// no feature, and returns true.
bool feature_skip(FeatureBuilder *builder, TiledObject *object);

// Whether the source is a feature by its own or its tile's class, and not just by its layer.
bool feature_is_by_class(const TiledMap *map, FeatureSource source);

// Reads the custom properties that `fields` name: those of the object, or else of its tile, its layer or the
// nearest group. Returns false if it added a fault.
bool feature_read(const FeatureBuilder *builder, FeatureSource source, const Field *fields, void *into);

// Returns the kind of a source that has no property "kind": its class, or `name`, or its layer's name,
// whichever is first and is not a feature's name.
const char *feature_default_kind(const TiledMap *map, FeatureSource source, const char *name);

// Returns a builder with no grid, at the source's layer and object.
WallBuilder feature_begin_shapes(const FeatureBuilder *builder, FeatureSource source);

static inline FeatureSource feature_source_of(const TiledMap *map, const TiledLayer *layer,
                                              const TiledObject *object) {
    return (FeatureSource){layer, object, .tile = tiled_find_tile(map, object->gid).tile};
}

static inline void feature_use_layer(FeatureBuilder *builder, const TiledLayer *layer) {
    builder->is_used[layer - builder->map->layers.items] = true;
}
