// Imports a Tiled map: turns its layers and objects into walls, doors and features.
#include "api/importers/tiled/ambiguity.h"
#include "api/importers/tiled/feature_links.h"
#include "api/importers/tiled/feature_markers.h"
#include "api/importers/tiled/feature_shapes.h"
#include "api/importers/tiled/features.h"
#include "api/importers/tiled/tile_colliders.h"
#include "api/importers/tiled/unique_id.h"

// Whether the layer's cells may be features.
static bool has_feature_cells(const TiledMap *map, WallLayers selection, int index) {
    const TiledLayer *layer = &map->layers.items[index];
    return layer->feature ||
           (map->has_feature_tiles && (layer->is_visible || selection.roles[index] != WALLS_NONE));
}

static bool check_inflated_size(Faults *faults, const TiledMap *map, WallLayers selection) {
    uint64_t size = 0;
    for (int i = 0; i < map->layers.count; i++) {
        const TiledLayer *layer = &map->layers.items[i];
        if (selection.roles[i] != WALLS_NONE || has_feature_cells(map, selection, i))
            size += cells_inflated_size(layer);
        if (size > MAX_MAP_BYTES)
            return tiled_refuse(faults, layer->location, "limit",
                                "with the layer %s, the map's data inflates past its limit of 64 MiB",
                                faults_quote(faults, layer->name));
    }
    return true;
}

static bool add_door(WallBuilder *builder, json_t *door_ids) {
    Faults *faults = builder->faults;
    const TiledObject *object = builder->object;
    if (strlen(object->name) > MAX_NAME_BYTES)
        return tiled_refuse(faults, object->location, "limit",
                            "%s is a door, whose name has a limit of 128 bytes",
                            tiled_describe(faults, object));
    if (*object->name && json_object_get(door_ids, object->name))
        return tiled_refuse(faults, object->location, "duplicate",
                            "%s is a second door of that name; rename it, or draw the two as one polygon",
                            tiled_describe(faults, object));
    json_object_set_new_nocheck(door_ids, object->name, json_null());
    Contour contour = {0};
    return tile_colliders_outline_object(builder, &contour) && wall_builder_add_door(builder, contour);
}

// Generates ids for unnamed doors, avoiding the designer's names in `door_ids`.
static void name_doors(WallBuilder *builder, json_t *door_ids) {
    Work *work = builder->faults->work;
    for (int i = 0; i < builder->doors.count; i++) {
        const TiledObject *object = builder->doors.items[i].object;
        builder->doors.items[i].id =
            *object->name ? object->name
                          : unique_id_take(work, door_ids, unique_id_of_object(work, "door", object));
    }
}

static bool add_object(const ColliderCache *cache, LayerRole role, json_t *door_ids) {
    WallBuilder *builder = cache->builder;
    const TiledObject *object = builder->object;
    if (tiled_has_class(builder->map, object, "door"))
        return add_door(builder, door_ids);
    if (role == WALLS_NONE || object->feature || tiled_has_class(builder->map, object, "patrol"))
        return true;
    Contour contour = {0};
    bool is_tile = object->gid & GID_TILE;
    if (role == WALLS_ALL || (role == WALLS_ALL_OR_SHAPES && !is_tile))
        return tile_colliders_outline_object(builder, &contour) && wall_builder_add_wall(builder, contour);
    if (role == WALLS_BY_TILESET && !object->is_visible)
        return true;
    // The missing template might make the object a tile.
    if (object->template_file)
        return tiled_refuse_template(builder->faults, object);
    return !is_tile || tile_colliders_add_object(cache, role);
}

static bool add_layers(WallBuilder *builder, WallLayers selection, json_t *door_ids, bool *is_used) {
    const TiledMap *map = builder->map;
    ColliderCache cache = {builder, selection.basis == SELECTED_BY_USER, NULL};
    for (int i = 0; i < map->layers.count; i++) {
        const TiledLayer *layer = builder->layer = &map->layers.items[i];
        LayerRole role = selection.roles[i];
        int64_t count_before = builder->wall_count + builder->doors.count;
        builder->object = NULL;
        if (role != WALLS_NONE && !tile_colliders_add_layer(&cache, role))
            return false;
        for (int object = 0; object < layer->objects.count; object++) {
            builder->object = &layer->objects.items[object];
            if (!add_object(&cache, role, door_ids))
                return false;
        }
        is_used[i] |= builder->wall_count + builder->doors.count > count_before;
    }
    name_doors(builder, door_ids);
    return true;
}

static bool add_feature_run(void *context, CellRun run) {
    FeatureBuilder *features = context;
    TileFound found = tiled_find_tile(features->map, run.gid);
    Feature feature = tiled_feature_of_cell(features->layer, found.tile);
    if (feature == FEATURE_LINK)
        feature_links_add_run(features, run);
    return feature == FEATURE_NONE || feature == FEATURE_LINK || feature_shapes_add_run(features, found, run);
}

static bool add_feature_cells(FeatureBuilder *features) {
    Faults corruption = {.work = features->faults->work};
    if (!cells_visit_runs(&corruption, features->layer, false, add_feature_run, features)) {
        if (corruption.count == 0)
            return false;
        // As for walls, corruption matters only in a layer that is meant for Prowl.
        if (features->layer->feature)
            faults_merge(features->faults, &corruption, NULL);
    }
    return (features->faults->count == 0 || feature_skip(features, NULL)) &&
           feature_shapes_end_layer(features) && feature_links_end_layer(features);
}

static bool add_features(FeatureBuilder *features, WallLayers selection) {
    for (int i = 0; i < features->map->layers.count; i++) {
        const TiledLayer *layer = features->layer = &features->map->layers.items[i];
        if (has_feature_cells(features->map, selection, i) && !add_feature_cells(features))
            return false;
        for (int j = 0; j < layer->objects.count; j++) {
            TiledObject *object = &layer->objects.items[j];
            if (object->feature && object->feature != FEATURE_LINK &&
                !feature_shapes_add_object(features, object) && !feature_skip(features, object))
                return false;
        }
    }
    return true;
}

static void list_used_layers(Work *work, const TiledMap *map, const bool *is_used, Layout *layout) {
    const char **names = NEW(work, const char *, map->layers.count);
    for (int i = 0; i < map->layers.count; i++)
        if (is_used[i])
            names[layout->layer_count++] = map->layers.items[i].name;
    layout->layers = names;
}

static bool check_has_walls(const WallBuilder *builder, const UploadParams *upload, WallLayers selection) {
    if (builder->wall_count > 0 ||
        !(selection.basis == SELECTED_BY_TILESET || (upload->shapes && !upload->walls)))
        return true;
    REFUSE(builder->faults, NULL, "no_walls", "%s tile with collision shapes or a true \"collides\". %s",
           upload->shapes ? "the layers in \"shapes\" have no"
                          : "the map has no layer named like \"collision\", and no visible",
           wall_layers_advice(builder->faults, builder->map, NULL));
    return false;
}

static bool import_map(Faults *faults, Bytes file, const UploadParams *upload, bool has_features,
                       Layout *layout) {
    Work *work = faults->work;
    TiledMap map;
    // There may be earlier faults in the parameters, such as the scale, and then no walls are built.
    if (!tiled_read(faults, file, &map) || faults->count > 0)
        return false;
    if (has_features)
        features_mark_layers_and_tiles(&map, wall_layers_named(work, &map, upload));
    WallLayers selection = wall_layers_select(faults, &map, upload);
    if (has_features)
        features_mark_objects(&map, selection.roles);
    if (faults->count > 0 || !check_inflated_size(faults, &map, selection))
        return false;
    bool *is_used = NEW(work, bool, map.layers.count);
    FeatureBuilder features = {faults, &map, upload->scale, layout_is_accepted(layout), .is_used = is_used};
    WallBuilder builder = wall_builder_begin(faults, &map, upload->scale);
    json_t *ids = json_object();
    // Features come before walls, since an object that is skipped as a feature may be a wall.
    if (!feature_links_add_objects(&features) || !add_features(&features, selection) ||
        !add_layers(&builder, selection, ids, is_used) || !feature_links_finish(&features, ids, layout) ||
        !feature_markers_add(&features, layout))
        return false;
    list_used_layers(work, &map, is_used, layout);
    if (!(features.one_way.count > 0 || check_has_walls(&builder, upload, selection)) ||
        !(layout->was_accepted || ambiguity_check(&builder, selection)) ||
        !wall_builder_finish(&builder, layout))
        return false;
    feature_shapes_finish(&features, layout);
    layout->is_y_down = true;
    return true;
}

bool import_tiled(Faults *faults, Bytes file, const UploadParams *upload, Layout *layout) {
    if (!layout_is_accepted(layout) || faults->count > 0)
        return import_map(faults, file, upload, true, layout);
    // The release that accepted the map may have had no features. If they make it fail, it is read without.
    Layout before = *layout;
    if (import_map(&(Faults){.work = faults->work}, file, upload, true, layout))
        return true;
    *layout = before;
    return import_map(faults, file, upload, false, layout);
}
