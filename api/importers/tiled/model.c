#include "api/importers/tiled/model.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum { MAX_CAUSE_BYTES = 1400 };

int tiled_compare_tiles(const void *a, const void *b) {
    return compare_numbers(((const TiledTile *)a)->id, ((const TiledTile *)b)->id);
}

TileFound tiled_find_tile(const TiledMap *map, uint32_t gid) {
    gid &= GID_TILE;
    int before = 0;
    for (int after = map->tilesets.count; before < after;) {
        int middle = before + (after - before) / 2;
        if (map->tilesets.items[middle].first_gid <= gid)
            before = middle + 1;
        else
            after = middle;
    }
    const TiledTileset *tileset = before > 0 ? &map->tilesets.items[before - 1] : NULL;
    if (!tileset || tileset->tiles.count == 0)
        return (TileFound){tileset, NULL};
    TiledTile key = {.id = gid - tileset->first_gid};
    return (TileFound){tileset, bsearch(&key, tileset->tiles.items, (size_t)tileset->tiles.count,
                                        sizeof(TiledTile), tiled_compare_tiles)};
}

const char *tiled_class(const TiledMap *map, const TiledObject *object) {
    const TiledTile *tile = *object->class_name ? NULL : tiled_find_tile(map, object->gid).tile;
    return tile ? tile->class_name : object->class_name;
}

bool tiled_has_class(const TiledMap *map, const TiledObject *object, const char *class_name) {
    return strcasecmp(tiled_class(map, object), class_name) == 0;
}

// Properties are a list, or an object in files from before Tiled 1.2.
json_t *tiled_property(json_t *properties, const char *name) {
    const char *key;
    json_t *value;
    json_object_foreach (properties, key, value)
        if (strcasecmp(key, name) == 0)
            return value;
    for (size_t i = 0; i < json_array_size(properties); i++) {
        key = json_string_value(json_object_get(json_array_get(properties, i), "name"));
        if (key && strcasecmp(key, name) == 0)
            return json_object_get(json_array_get(properties, i), "value");
    }
    return NULL;
}

json_t *tiled_as_number(json_t *value) {
    const char *text = json_string_value(value);
    char *end = NULL;
    double number = text && *text ? strtod(text, &end) : 0;
    return end && !*end && isfinite(number) ? json_real(number) : value;
}

bool tiled_is_true(const json_t *value) {
    const char *text = json_string_value(value);
    return text ? strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0
                : json_is_true(value) || json_number_value(value) != 0;
}

const char *tiled_describe(Faults *faults, const TiledObject *object) {
    if (!*object->name)
        return object->id ? work_format(faults->work, "the object with id %.0f", object->id) : "the object";
    return work_format(faults->work, "the object %s%s", faults_quote(faults, object->name),
                       object->id ? work_format(faults->work, " (id %.0f)", object->id) : "");
}

bool tiled_refuse(Faults *faults, TiledLocation location, const char *code, const char *format, ...) {
    char cause[MAX_CAUSE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (location.line > 0)
        faults_add_in_text(faults, 422, location.line, location.column, code, cause);
    else
        REFUSE(faults, location.pointer, code, "%s", cause);
    return false;
}

bool tiled_refuse_template(Faults *faults, const TiledObject *object) {
    return tiled_refuse(faults, object->location, "missing_template",
                        "%s needs the template %s, which is not in the map; detach it in Tiled, or use "
                        "\"prowl import\" with that file in place",
                        tiled_describe(faults, object), faults_quote(faults, object->template_file));
}
