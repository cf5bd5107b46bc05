// Reads a TMX or JSON file into a TiledMap.
#include "api/importers/importers.h"
#include "api/importers/tiled/cursor.h"
#include "api/importers/tiled/json_text.h"
#include "api/importers/tiled/tmx.h"

#include <stdlib.h>
#include <strings.h>

enum { MAX_GROUP_DEPTH = 64, NO_DEFAULT = -1 };

#define MAX_CELL_INDEX 1e9

// Only Tiled 1.9 wrote "class"; other releases write "type".
static const char *class_of(const JsonCursor *node) {
    const char *class_name = cursor_text(node, "class");
    return *class_name ? class_name : cursor_text(node, "type");
}

static void read_points(const JsonCursor *node, const char *key, TiledObject *object) {
    object->point_count = cursor_count(node, key);
    Vec2 *points = NEW(node->faults->work, Vec2, object->point_count + 1);
    for (int i = 0; i < object->point_count; i++) {
        JsonCursor point = cursor_item(node, key, i);
        points[i] = cursor_pair(&point, "x", "y");
    }
    object->points = points;
    object->point_count += object->point_count == 0;
}

static TiledObject read_shape(const JsonCursor *node) {
    TiledObject object = {node->location, .properties = json_object_get(node->fields, "properties")};
    if (!reader_is_omitted(json_object_get(node->fields, "id")))
        object.id = cursor_integer(node, "id", 0, UINT32_MAX, 0);
    object.name = cursor_text(node, "name");
    object.class_name = class_of(node);
    const char *template_file = cursor_text(node, "template");
    object.template_file = *template_file ? template_file : NULL;
    object.gid = (uint32_t)cursor_integer(node, "gid", 0, UINT32_MAX, 0);
    object.position = cursor_pair(node, "x", "y");
    object.size = cursor_flag(node, "point", false) ? (Vec2){0, 0} : cursor_pair(node, "width", "height");
    object.rotation = fmod(cursor_number(node, "rotation", 0), 360);
    object.is_visible = cursor_flag(node, "visible", true);
    object.is_text = json_object_get(node->fields, "text");
    object.shape = json_object_get(node->fields, "polygon")    ? SHAPE_POLYGON
                   : json_object_get(node->fields, "polyline") ? SHAPE_POLYLINE
                   : cursor_flag(node, "ellipse", false)       ? SHAPE_ELLIPSE
                   : cursor_flag(node, "capsule", false)       ? SHAPE_CAPSULE
                                                               : SHAPE_RECTANGLE;
    if (object.shape == SHAPE_POLYGON || object.shape == SHAPE_POLYLINE)
        read_points(node, object.shape == SHAPE_POLYGON ? "polygon" : "polyline", &object);
    return object;
}

static TiledObjects read_objects(const JsonCursor *holder) {
    int count = cursor_count(holder, "objects");
    TiledObjects objects = {NEW(holder->faults->work, TiledObject, count), count, count};
    for (int i = 0; i < count; i++) {
        JsonCursor node = cursor_item(holder, "objects", i);
        objects.items[i] = read_shape(&node);
    }
    return objects;
}

static bool collides(json_t *properties) {
    return tiled_is_true(tiled_property(properties, "collides"));
}

static void read_tile_properties(json_t *properties, TiledTile *tile) {
    tile->properties = properties ? properties : tile->properties;
    tile->collides |= collides(properties);
    tile->never_collides |= !reader_is_omitted(tiled_property(properties, "collides"));
    tile->never_collides &= !tile->collides;
}

static TiledTile read_tile(const JsonCursor *node, uint32_t id, const TiledTileset *tileset) {
    JsonCursor group = cursor_child(node, "objectgroup");
    TiledTile tile = {id, .class_name = class_of(node)};
    read_tile_properties(json_object_get(node->fields, "properties"), &tile);
    tile.shapes = read_objects(&group);
    // In an image collection, each tile has the size of its own image or sub-rectangle.
    tile.size = cursor_pair(node, "width", "height");
    if (tile.size.x <= 0 || tile.size.y <= 0)
        tile.size = cursor_pair(node, "imagewidth", "imageheight");
    if (tile.size.x <= 0 || tile.size.y <= 0)
        tile.size = tileset->tile_size;
    return tile;
}

// Before Tiled 1.2, "tiles" and "tileproperties" were objects with a key for each id.
static void read_old_tiles(const JsonCursor *node, TiledTileset *tileset) {
    JsonCursor tiles = cursor_child(node, "tiles"), properties = cursor_child(node, "tileproperties");
    json_t *ids = json_object(), *value;
    json_object_update(ids, tiles.fields);
    json_object_update(ids, properties.fields);
    const char *key;
    json_object_foreach (ids, key, value) {
        char *end;
        unsigned long id = strtoul(key, &end, 10);
        if (*end || id > GID_TILE)
            tiled_refuse(node->faults, node->location, "wrong_type", "%s is not a tile's id",
                         faults_quote(node->faults, key));
        JsonCursor entry = cursor_child(&tiles, key);
        TiledTile tile = read_tile(&entry, (uint32_t)id, tileset);
        read_tile_properties(json_object_get(properties.fields, key), &tile);
        PUSH(node->faults->work, &tileset->tiles, tile);
    }
}

static Vec2 read_anchor(const JsonCursor *node) {
    static const char *const ALIGNMENTS[] = {"unspecified", "topleft",     "top",   "topright",
                                             "left",        "center",      "right", "bottomleft",
                                             "bottom",      "bottomright", NULL};
    int word = cursor_word(node, "objectalignment", ALIGNMENTS), column = (word - 1) % 3,
        row = (word - 1) / 3;
    return word == 0 ? (Vec2){0, 1} : (Vec2){column / 2.0, row / 2.0};
}

static TiledTileset read_tileset(const JsonCursor *node, bool is_first) {
    TiledTileset tileset = {node->location, .first_gid = (uint32_t)cursor_integer(
                                                node, "firstgid", 1, GID_TILE, is_first ? 1 : NO_DEFAULT)};
    const char *file = cursor_text(node, "source");
    tileset.file = *file ? file : NULL;
    tileset.tile_size = cursor_pair(node, "tilewidth", "tileheight");
    JsonCursor offset = cursor_child(node, "tileoffset");
    tileset.offset = cursor_pair(&offset, "x", "y");
    tileset.anchor = read_anchor(node);
    tileset.is_drawn_at_cell_size = cursor_word(node, "tilerendersize", WORDS("tile", "grid"));
    tileset.keeps_aspect = cursor_word(node, "fillmode", WORDS("stretch", "preserve-aspect-fit"));
    json_t *tiles = json_object_get(node->fields, "tiles");
    for (int i = 0; i < (int)json_array_size(tiles); i++) {
        JsonCursor entry = cursor_item(node, "tiles", i);
        TiledTile tile = read_tile(&entry, 0, &tileset);
        if (!json_object_get(entry.fields, "id") && tile.shapes.count == 0 && !tile.collides &&
            !*tile.class_name)
            continue;
        tile.id = (uint32_t)cursor_integer(&entry, "id", 0, GID_TILE, NO_DEFAULT);
        PUSH(node->faults->work, &tileset.tiles, tile);
    }
    if (json_array_size(tiles) == 0)
        read_old_tiles(node, &tileset);
    if (tileset.tiles.count > 1)
        qsort(tileset.tiles.items, (size_t)tileset.tiles.count, sizeof(TiledTile), tiled_compare_tiles);
    return tileset;
}

static void read_size(const JsonCursor *node, double min, int *width, int *height) {
    double across = cursor_integer(node, "width", min, MAX_AMOUNT, *width);
    double down = cursor_integer(node, "height", min, MAX_AMOUNT, *height);
    Faults found = {.work = node->faults->work};
    if (!importer_check_grid_size(&found, NULL, (size_t)across, (size_t)down))
        tiled_refuse(node->faults, node->location, "limit", "%s", found.listed.items->detail);
    *width = (int)min_of(across, MAX_GRID_SIDE);
    *height = (int)min_of(down, MAX_GRID_SIDE);
}

static void add_chunk(const JsonCursor *node, int width, int height, TiledLayer *layer) {
    TiledChunk chunk = {cursor_location_of(node, "data"), .width = width, .height = height,
                        .data = json_object_get(node->fields, "data")};
    chunk.column = cursor_integer(node, "x", -MAX_CELL_INDEX, MAX_CELL_INDEX, 0);
    chunk.row = cursor_integer(node, "y", -MAX_CELL_INDEX, MAX_CELL_INDEX, 0);
    read_size(node, 0, &chunk.width, &chunk.height);
    PUSH(node->faults->work, &layer->chunks, chunk);
}

static bool has_cells(const JsonCursor *layer) {
    const json_t *data = json_object_get(layer->fields, "data");
    const char *text = json_string_value(data);
    return text ? text[strspn(text, " \t\r\n")] != '\0' : !reader_is_omitted(data);
}

static void read_chunks(const JsonCursor *node, const TiledMap *map, TiledLayer *layer) {
    static const TiledEncoding OF_COMPRESSION[] = {CELLS_BASE64, CELLS_DEFLATED, CELLS_DEFLATED, CELLS_ZSTD};
    if (cursor_word(node, "encoding", WORDS("csv", "base64")))
        layer->encoding =
            OF_COMPRESSION[cursor_word(node, "compression", WORDS("none", "zlib", "gzip", "zstd"))];
    int count = cursor_count(node, "chunks");
    for (int i = 0; i < count; i++) {
        JsonCursor chunk = cursor_item(node, "chunks", i);
        add_chunk(&chunk, NO_DEFAULT, NO_DEFAULT, layer);
    }
    // A tile layer with no data is empty. A layer with no "type" may not be a tile layer, so it must have
    // data.
    bool is_empty = map->is_infinite ? !has_cells(node)
                                     : *cursor_text(node, "type") && !json_object_get(node->fields, "data");
    if (count == 0 && !is_empty)
        add_chunk(node, map->width, map->height, layer);
}

static void read_layers(const JsonCursor *holder, int group, int depth, TiledMap *map) {
    static const char *const KINDS[] = {[LAYER_TILES] = "tilelayer",
                                        [LAYER_OBJECTS] = "objectgroup",
                                        [LAYER_GROUP] = "group",
                                        "imagelayer",
                                        NULL};
    if (depth > MAX_GROUP_DEPTH) {
        tiled_refuse(holder->faults, holder->location, "limit",
                     "groups are nested past the limit of 64 deep");
        return;
    }
    for (int i = 0, count = cursor_count(holder, "layers"); i < count; i++) {
        JsonCursor node = cursor_item(holder, "layers", i);
        int kind = cursor_word(&node, "type", KINDS);
        if (kind > LAYER_GROUP)
            continue;
        TiledLayer layer = {node.location, kind, cursor_text(&node, "name"), .group = group};
        layer.offset = cursor_pair(&node, "offsetx", "offsety");
        layer.is_visible = cursor_flag(&node, "visible", true);
        layer.properties = json_object_get(node.fields, "properties");
        layer.collides = collides(layer.properties);
        // A class that is not text is ignored, since stored maps may have one.
        const char *class_name = json_string_value(json_object_get(node.fields, "class"));
        layer.class_name = class_name ? class_name : "";
        if (group >= 0) {
            layer.offset = vec2_add(layer.offset, map->layers.items[group].offset);
            layer.is_visible &= map->layers.items[group].is_visible;
        }
        if (kind == LAYER_TILES)
            read_chunks(&node, map, &layer);
        if (kind == LAYER_OBJECTS)
            layer.objects = read_objects(&node);
        PUSH(holder->faults->work, &map->layers, layer);
        if (kind == LAYER_GROUP)
            read_layers(&node, map->layers.count - 1, depth + 1, map);
    }
}

static int compare_tilesets(const void *a, const void *b) {
    return compare_numbers(((const TiledTileset *)a)->first_gid, ((const TiledTileset *)b)->first_gid);
}

static void read_map(const JsonCursor *node, TiledMap *map) {
    const char *orientation = cursor_text(node, "orientation");
    if (*orientation && strcasecmp(orientation, "orthogonal") != 0) {
        tiled_refuse(node->faults, cursor_location_of(node, "orientation"), "unsupported",
                     "the map is %s; only orthogonal maps are read", faults_quote(node->faults, orientation));
        return;
    }
    map->is_infinite = cursor_flag(node, "infinite", false);
    map->cell_size.x = cursor_integer(node, "tilewidth", 1, MAX_COORDINATE, NO_DEFAULT);
    map->cell_size.y = cursor_integer(node, "tileheight", 1, MAX_COORDINATE, NO_DEFAULT);
    if (!map->is_infinite)
        read_size(node, 1, &map->width, &map->height);
    if (node->faults->count > 0)
        return;
    for (int i = 0, count = cursor_count(node, "tilesets"); i < count; i++) {
        JsonCursor tileset = cursor_item(node, "tilesets", i);
        PUSH(node->faults->work, &map->tilesets, read_tileset(&tileset, i == 0));
    }
    if (map->tilesets.count > 1)
        qsort(map->tilesets.items, (size_t)map->tilesets.count, sizeof(TiledTileset), compare_tilesets);
    read_layers(node, -1, 0, map);
}

static json_t *parse_tmx(Faults *faults, Bytes file) {
    const XmlElement *root = xml_parse(faults, file);
    if (root && !xml_is(root, "map"))
        tiled_refuse(faults, (TiledLocation){NULL, root->line, root->column}, "wrong_type",
                     "this is not a Tiled map: its outermost element is %s, not \"map\"",
                     faults_quote(faults, root->name));
    return faults->count == 0 ? tmx_to_json(faults, root, true) : NULL;
}

static json_t *parse_tmj(Faults *faults, Bytes file) {
    if (file.size == 0 || !memchr(file.data, '{', file.size)) {
        faults_add_in_text(faults, 400, 1, 1, "syntax", "a Tiled map is XML or JSON, and this is neither");
        return NULL;
    }
    json_t *root = parse_json_within(faults, json_text_pack_cells(faults->work, file), MAX_MAP_ELEMENTS);
    if (root && !json_object_get(root, "layers"))
        REFUSE(faults, AT_KEY(NULL, "layers"), "required", "this is not a Tiled map: it has no \"layers\"");
    return root;
}

bool tiled_read(Faults *faults, Bytes file, TiledMap *map) {
    Faults own = {.work = faults->work};
    *map = (TiledMap){0};
    json_t *value = xml_is_likely(file) ? parse_tmx(&own, file) : parse_tmj(&own, file);
    if (own.count == 0) {
        JsonCursor root = cursor_root(&own, value);
        read_map(&root, map);
    }
    if (own.count > 0)
        faults_merge(faults, &own, NULL);
    return own.count == 0;
}
