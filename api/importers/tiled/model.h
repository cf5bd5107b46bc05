// The parts of a Tiled map, TMX or JSON, that Prowl uses. Lengths are in pixels, y down.
#pragma once

#include "api/wire/json/reader.h"

// A gid is a tile's global id. Its top three bits are flips, and the fourth is a rotation for hexagonal maps.
#define FLIPPED_ACROSS 0x80000000U
#define FLIPPED_DOWN 0x40000000U
#define FLIPPED_DIAGONALLY 0x20000000U
#define GID_TILE 0x0fffffffU
enum { FLIP_SHIFT = 29, FLIP_COUNT = 8 };

typedef struct {
    const JsonPath *pointer; // for a JSON file
    int line, column;        // for a TMX file; else 0
} TiledLocation;

typedef enum { SHAPE_RECTANGLE, SHAPE_ELLIPSE, SHAPE_CAPSULE, SHAPE_POLYGON, SHAPE_POLYLINE } TiledShape;

// What a layer, a tile or an object stands for, in place of a wall. features.h sets it.
typedef enum { FEATURE_NONE, FEATURE_LINK, FEATURE_AREA, FEATURE_LADDER, FEATURE_ONE_WAY } Feature;

// A point object is read as a rectangle of size zero.
typedef struct {
    TiledLocation location;
    double id; // 0 in the oldest files
    const char *name, *class_name;
    const char *template_file; // if not NULL, the object is defined in this external file
    uint32_t gid;
    TiledShape shape;
    Vec2 position, size;
    double rotation;
    const Vec2 *points;
    int point_count;
    bool is_visible, is_text;
    json_t *properties;
    Feature feature;
} TiledObject;

typedef LIST(TiledObject) TiledObjects;

typedef struct {
    uint32_t id;
    const char *class_name;
    Vec2 size;
    TiledObjects shapes;
    bool collides, never_collides; // the property "collides" is true; is explicitly false
    json_t *properties;
    Feature feature; // by its class
    bool is_one_way; // by its property
} TiledTile;

typedef struct {
    TiledLocation location;
    uint32_t first_gid;
    const char *file; // if not NULL, the tileset is defined in this external file
    Vec2 tile_size, offset;
    Vec2 anchor; // a tile object's origin within its rectangle, from (0, 0) to (1, 1)
    bool is_drawn_at_cell_size, keeps_aspect;
    LIST(TiledTile) tiles; // sorted by id; only the tiles that the file describes
} TiledTileset;

// A rectangle of cells, not yet decoded.
typedef struct {
    TiledLocation location;
    double column, row;
    int width, height;
    json_t *data;
} TiledChunk;

typedef enum { LAYER_TILES, LAYER_OBJECTS, LAYER_GROUP } TiledLayerKind;
typedef enum { CELLS_CSV, CELLS_BASE64, CELLS_DEFLATED, CELLS_ZSTD } TiledEncoding;

typedef struct {
    TiledLocation location;
    TiledLayerKind kind;
    const char *name, *class_name;
    int group;       // the parent group's index in the map's layers, or -1
    Vec2 offset;     // includes the offsets of its groups
    bool is_visible; // false if the layer or any of its groups is hidden
    bool collides;   // the layer's own "collides" property
    TiledEncoding encoding;
    LIST(TiledChunk) chunks;
    TiledObjects objects;
    json_t *properties;
    Feature feature;
} TiledLayer;

typedef struct {
    bool is_infinite;
    int width, height; // 0 for an infinite map
    Vec2 cell_size;
    LIST(TiledTileset) tilesets; // sorted by first gid
    LIST(TiledLayer) layers;     // a group precedes its layers; image layers are left out
    bool has_feature_tiles;      // some tile is a feature on any layer
} TiledMap;

// Defined in read.c. Returns false if it added a fault.
bool tiled_read(Faults *faults, Bytes file, TiledMap *map);

// Orders tiles by id.
int tiled_compare_tiles(const void *a, const void *b);

// The tileset and tile of a gid. Either may be NULL.
typedef struct {
    const TiledTileset *tileset;
    const TiledTile *tile;
} TileFound;

TileFound tiled_find_tile(const TiledMap *map, uint32_t gid);

// The tile may be NULL.
static inline Feature tiled_feature_of_cell(const TiledLayer *layer, const TiledTile *tile) {
    if (tile && tile->feature)
        return tile->feature;
    return !layer->feature && tile && tile->is_one_way ? FEATURE_ONE_WAY : layer->feature;
}

// A tile object with no class of its own has its tile's class.
const char *tiled_class(const TiledMap *map, const TiledObject *object);

// Ignores letter case.
bool tiled_has_class(const TiledMap *map, const TiledObject *object, const char *class_name);

// Returns the value of a custom property, or NULL. The name's letter case is ignored.
json_t *tiled_property(json_t *properties, const char *name);

// A property is text unless the designer chose a type, and always in old files. The first function converts
// numeric text to a number, and returns any other value as it is.
json_t *tiled_as_number(json_t *value);
bool tiled_is_true(const json_t *value);

// Returns a phrase for messages, such as `the object "gate" (id 7)`.
const char *tiled_describe(Faults *faults, const TiledObject *object);

// Adds a 422, and returns false.
__attribute__((format(printf, 4, 5))) bool tiled_refuse(Faults *faults, TiledLocation location,
                                                        const char *code, const char *format, ...);

bool tiled_refuse_template(Faults *faults, const TiledObject *object);
