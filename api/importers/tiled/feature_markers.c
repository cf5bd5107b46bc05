#include "api/importers/tiled/feature_markers.h"

#include "api/importers/marker_builder.h"
#include "api/importers/tiled/features.h"
#include "api/importers/tiled/unique_id.h"
#include "service/base/angle.h"

#include <strings.h>

typedef struct {
    const char *tags;
    json_t *facing;
} MarkerForm;

static const Field MARKER_PROPERTIES[] = {
    FIELD("tags", FIELD_TEXT, offsetof(MarkerForm, tags), 0),
    FIELD("facing", FIELD_ANY, offsetof(MarkerForm, facing), 0),
    {0},
};

// In turn clockwise, as Tiled shows a map.
static const char *const DIRECTIONS[] = {"right", "down", "left", "up", "east", "south", "west", "north"};

static bool is_marker(const TiledMap *map, const TiledLayer *layer, const TiledObject *object) {
    if (object->shape != SHAPE_RECTANGLE || object->size.x != 0 || object->size.y != 0 || object->gid ||
        object->is_text || object->feature || tiled_has_class(map, object, "door"))
        return false;
    return name_means_markers(object->class_name) ||
           (!object->template_file &&
            (name_means_markers(layer->class_name) || name_means_markers(layer->name)));
}

// Returns NAN if the value is neither a number nor a direction.
static double degrees_of(json_t *facing) {
    for (int i = 0; json_is_string(facing) && i < COUNT_OF(DIRECTIONS); i++)
        if (strcasecmp(json_string_value(facing), DIRECTIONS[i]) == 0)
            return 90 * (i % 4);
    return json_is_number(facing) ? fmod(json_number_value(facing), 360) : NAN;
}

static void keep_if_variable(json_t *values, const char *name, json_t *value) {
    value = tiled_as_number(value);
    if (name && *name && strcasecmp(name, "facing") != 0 && strcasecmp(name, "tags") != 0 &&
        (json_is_number(value) || json_is_boolean(value)))
        json_object_set_nocheck(values, name, value);
}

// Properties are a list, or an object in old files.
static json_t *variables_of(json_t *properties) {
    json_t *values = json_object(), *value;
    const char *name;
    json_object_foreach (properties, name, value)
        keep_if_variable(values, name, value);
    for (size_t i = 0; i < json_array_size(properties); i++) {
        json_t *property = json_array_get(properties, i);
        keep_if_variable(values, json_string_value(json_object_get(property, "name")),
                         json_object_get(property, "value"));
    }
    return values;
}

static bool read_marker(const FeatureBuilder *builder, FeatureSource source, Plane plane, Object *marker) {
    Faults *faults = builder->faults, found = {.work = faults->work};
    const TiledObject *object = source.object;
    if (object->template_file)
        return tiled_refuse_template(faults, object);
    if (strlen(object->name) > MAX_NAME_BYTES)
        return feature_refuse(faults, source, "limit", "is a marker, whose name has a limit of 128 bytes");
    WallBuilder shapes = feature_begin_shapes(builder, source);
    Vec2 at = object->position;
    MarkerForm form = {.tags = ""};
    if (!wall_builder_move_to_map(&shapes, &at) || !feature_read(builder, source, MARKER_PROPERTIES, &form))
        return false;
    marker->id = *object->name ? object->name : unique_id_of_object(faults->work, "marker", object);
    marker->position = world_of(plane, vec2_quantize(vec2_scale(at, builder->scale)), 0);
    if (form.facing) {
        double degrees = degrees_of(form.facing);
        if (isnan(degrees))
            return feature_refuse(faults, source, "wrong_type",
                                  "has a bad property: \"facing\" must be a number of degrees, or one of "
                                  "right, down, left, up, east, south, west and north");
        marker->facing = world_of(plane, vec2_quantize(angle_rotate((Vec2){1, 0}, degrees)), 0);
    }
    return (marker_set_tags(&found, marker, form.tags, ", \t\r\n") &&
            marker_set_variables(&found, marker, variables_of(object->properties))) ||
           feature_refuse(faults, source, found.listed.items->code,
                          work_format(found.work, "has a bad property: %s", found.listed.items->detail));
}

bool feature_markers_add(FeatureBuilder *builder, Layout *layout) {
    Work *work = builder->faults->work;
    const TiledMap *map = builder->map;
    LIST(Object) markers = {0};
    for (int index = 0; index < map->layers.count; index++) {
        const TiledLayer *layer = &map->layers.items[index];
        for (int i = 0; i < layer->objects.count; i++) {
            const TiledObject *object = &layer->objects.items[i];
            Object marker = {0};
            if (!is_marker(map, layer, object))
                continue;
            if (read_marker(builder, feature_source_of(map, layer, object), layout->plane, &marker)) {
                PUSH(work, &markers, marker);
                feature_use_layer(builder, layer);
            } else if (!feature_skip(builder, NULL)) {
                return false;
            }
        }
    }
    marker_make_ids_unique(work, markers.items, markers.count);
    layout->markers = markers.items;
    layout->marker_count = markers.count;
    return true;
}
