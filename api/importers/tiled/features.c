#include "api/importers/tiled/features.h"

#include "api/importers/tiled/layer_names.h"

#include <ctype.h>

// Whether the name is the word or its plural. The name may have anything but letters and digits between its
// letters. With `may_be_numbered`, it may have digits too.
static bool spells(const char *name, const char *word, bool may_be_numbered) {
    bool is_plural = false;
    for (const unsigned char *ch = (const unsigned char *)name; *ch; ch++) {
        if (isascii(*ch) && !isalpha(*ch) && (may_be_numbered || !isdigit(*ch)))
            continue;
        if (*word && tolower(*ch) == *word)
            word++;
        else if (!*word && !is_plural && tolower(*ch) == 's')
            is_plural = true;
        else
            return false;
    }
    return !*word;
}

// Only whole names match, since "Collision areas" are walls and "Spawn areas" are the game's own. "Area 2" is
// usually a part of the level.
Feature feature_of_name(const char *name) {
    for (const char *const *word = WORDS("oneway", "onewayplatform", "onewayledge", "onewaycollision",
                                         "onewaycollider", "onewaytile");
         *word; word++)
        if (spells(name, *word, true))
            return FEATURE_ONE_WAY;
    return spells(name, "ladder", true)  ? FEATURE_LADDER
           : spells(name, "link", true)  ? FEATURE_LINK
           : spells(name, "area", false) ? FEATURE_AREA
                                         : FEATURE_NONE;
}

bool name_means_markers(const char *name) {
    return spells(name, "marker", true);
}

static bool is_one_way(json_t *properties) {
    return tiled_is_true(tiled_property(properties, "one_way"));
}

static Feature feature_of_layer(const TiledMap *map, const TiledLayer *layer) {
    Feature own = feature_of_name(layer->class_name);
    own = own ? own : feature_of_name(layer->name);
    if (own)
        return own;
    Feature inherited = layer->group >= 0 ? map->layers.items[layer->group].feature : FEATURE_NONE;
    // A group named "Areas" may hold parts of the level, with their walls.
    if (inherited == FEATURE_AREA &&
        (layer->collides || name_is_like_collision(layer->name) || name_is_like_walls(layer->name)))
        inherited = FEATURE_NONE;
    return !inherited && is_one_way(layer->properties) ? FEATURE_ONE_WAY : inherited;
}

void features_mark_layers_and_tiles(TiledMap *map, const bool *is_named_wall) {
    for (int i = 0; i < map->layers.count; i++)
        if (!is_named_wall[i])
            map->layers.items[i].feature = feature_of_layer(map, &map->layers.items[i]);
    for (int i = 0; i < map->tilesets.count; i++) {
        for (int j = 0; j < map->tilesets.items[i].tiles.count; j++) {
            TiledTile *tile = &map->tilesets.items[i].tiles.items[j];
            tile->feature = feature_of_name(tile->class_name);
            tile->is_one_way = is_one_way(tile->properties);
            map->has_feature_tiles |= tile->feature || tile->is_one_way;
        }
    }
}

static Feature feature_of_object(const TiledMap *map, const TiledLayer *layer, LayerRole role,
                                 const TiledObject *object) {
    if (tiled_has_class(map, object, "door") || tiled_has_class(map, object, "patrol"))
        return FEATURE_NONE;
    Feature own = feature_of_name(tiled_class(map, object));
    if (own)
        return own;
    if (object->is_text && layer->feature)
        return FEATURE_NONE;
    Feature inherited = tiled_feature_of_cell(layer, tiled_find_tile(map, object->gid).tile);
    // A game's own objects, such as its teleporters, may have the property too.
    bool may_be_wall = role != WALLS_NONE && (role != WALLS_BY_TILESET || object->gid & GID_TILE);
    return !inherited && may_be_wall && is_one_way(object->properties) ? FEATURE_ONE_WAY : inherited;
}

void features_mark_objects(TiledMap *map, const LayerRole *roles) {
    for (int i = 0; i < map->layers.count; i++) {
        const TiledLayer *layer = &map->layers.items[i];
        for (int j = 0; j < layer->objects.count; j++)
            layer->objects.items[j].feature =
                feature_of_object(map, layer, roles[i], &layer->objects.items[j]);
    }
}
