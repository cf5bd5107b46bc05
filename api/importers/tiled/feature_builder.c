#include "api/importers/tiled/feature_builder.h"

#include "api/importers/tiled/features.h"

#include <strings.h>

const char *feature_describe(Faults *faults, FeatureSource source) {
    Work *work = faults->work;
    return work_format(
        work, "%s in the layer %s",
        source.object ? tiled_describe(faults, source.object)
                      : work_format(work, "the tile at column %.0f, row %.0f", source.cell.x, source.cell.y),
        faults_quote(faults, source.layer->name));
}

bool feature_refuse(Faults *faults, FeatureSource source, const char *code, const char *cause) {
    return tiled_refuse(faults, source.object ? source.object->location : source.layer->location, code,
                        "%s %s", feature_describe(faults, source), cause);
}

bool feature_skip(FeatureBuilder *builder, TiledObject *object) {
    if (!builder->skips_faults)
        return false;
    faults_reset(builder->faults);
    if (object)
        object->feature = FEATURE_NONE;
    return true;
}

static const char *class_of(const TiledMap *map, FeatureSource source) {
    return source.object ? tiled_class(map, source.object) : source.tile ? source.tile->class_name : "";
}

bool feature_is_by_class(const TiledMap *map, FeatureSource source) {
    return feature_of_name(class_of(map, source));
}

// A layer's properties may be searched once for each of its objects.
static json_t *own_property(Work *work, json_t *properties, const char *name) {
    work_spend(work, (int64_t)(json_array_size(properties) + json_object_size(properties)));
    json_t *value = tiled_property(properties, name);
    return reader_is_omitted(value) ? NULL : value;
}

static json_t *inherited_property(const FeatureBuilder *builder, FeatureSource source, const char *name) {
    Work *work = builder->faults->work;
    json_t *value = source.object ? own_property(work, source.object->properties, name) : NULL;
    if (!value && source.tile)
        value = own_property(work, source.tile->properties, name);
    for (const TiledLayer *layer = source.layer; !value && layer;
         layer = layer->group >= 0 ? &builder->map->layers.items[layer->group] : NULL)
        value = own_property(work, layer->properties, name);
    return value;
}

// Leaves a value that does not convert as it is, for the reader to refuse.
static json_t *converted(json_t *value, FieldKind kind) {
    if (kind == FIELD_TEXT)
        return value;
    value = tiled_as_number(value);
    bool is_flag = json_is_number(value) || tiled_is_true(value) ||
                   (json_is_string(value) && strcasecmp(json_string_value(value), "false") == 0);
    return kind == FIELD_BOOL && is_flag ? json_boolean(tiled_is_true(value)) : value;
}

bool feature_read(const FeatureBuilder *builder, FeatureSource source, const Field *fields, void *into) {
    Faults found = {.work = builder->faults->work};
    for (const Field *field = fields; field->name; field++) {
        json_t *value = inherited_property(builder, source, field->name);
        if (value &&
            !read_value(&found, converted(value, field->kind), AT_KEY(NULL, field->name), field, into))
            return feature_refuse(
                builder->faults, source, found.listed.items->code,
                work_format(found.work, "has a bad property: %s", found.listed.items->detail));
    }
    return true;
}

const char *feature_default_kind(const TiledMap *map, FeatureSource source, const char *name) {
    bool is_layer_of_features = source.layer->feature;
    for (const char *const *kind =
             WORDS(class_of(map, source), name, is_layer_of_features ? source.layer->name : "");
         *kind; kind++)
        if (**kind && strlen(*kind) <= MAX_NAME_BYTES && !feature_of_name(*kind))
            return *kind;
    return "";
}

WallBuilder feature_begin_shapes(const FeatureBuilder *builder, FeatureSource source) {
    WallBuilder shapes = wall_builder_begin_shapes(builder->faults, builder->map, builder->scale);
    shapes.layer = source.layer;
    shapes.object = source.object;
    return shapes;
}
