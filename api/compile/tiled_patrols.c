#include "api/compile/tiled_patrols.h"

#include "api/importers/tiled/contour.h"
#include "api/importers/tiled/unique_id.h"
#include "api/importers/upload.h"
#include "api/wire/document_kinds.h"
#include "api/wire/json/pretty.h"

#include <ctype.h>

typedef struct {
    Faults *faults;
    const char *map_id;
    UploadParams upload;
    json_t *ids;   // the ids of the paths compiled so far
    json_t *taken; // the ids derived from patrols' names, and those generated so far
    Patrols patrols;
} PatrolCompiler;

// An id must start with a letter or a digit, so other leading characters are dropped. The result may be "".
static const char *id_of_name(Work *work, const TiledObject *object) {
    char *id = NEW(work, char, strlen(object->name) + 1), *to = id;
    for (const unsigned char *ch = (const unsigned char *)object->name; *ch; ch++) {
        bool is_continuation_byte = (*ch & 0xc0) == 0x80;
        if (isalnum(*ch) || (to > id && !is_continuation_byte))
            *to++ = (char)(isalnum(*ch) || strchr("_.", *ch) ? *ch : '-');
    }
    return id;
}

static const char *id_of(const PatrolCompiler *compiler, const TiledObject *object) {
    Work *work = compiler->faults->work;
    const char *id = id_of_name(work, object);
    return *id ? id
               : unique_id_take(work, compiler->taken,
                                work_format(work, "%s-%.0f", compiler->map_id, object->id));
}

static json_t *override_of(const TiledObject *object, const char *name) {
    json_t *value = tiled_property(object->properties, name);
    return reader_is_omitted(value) ? NULL : tiled_as_number(value);
}

static json_t *points_of(const PatrolCompiler *compiler, Contour contour) {
    json_t *points = json_array();
    for (int i = 0; i < contour.count; i++) {
        Vec2 at = vec2_quantize(vec2_scale(contour.points[i], compiler->upload.scale));
        if (!(fabs(at.x) <= MAX_COORDINATE && fabs(at.y) <= MAX_COORDINATE))
            return NULL;
        json_array_append_new(
            points, json_pack("{sf sf}", "x", at.x, compiler->upload.plane == PLANE_XY ? "y" : "z", at.y));
    }
    return points;
}

static void refuse(const PatrolCompiler *compiler, const TiledObject *object, const Fault *fault) {
    tiled_refuse(compiler->faults, object->location, fault->code, "%s is a patrol: %s",
                 tiled_describe(compiler->faults, object), fault->detail);
}

// Fills in `document`, and returns whether it compiles as a path.
static bool check(const PatrolCompiler *compiler, const TiledObject *object, const char *id, json_t *path,
                  DocumentSource *document) {
    Faults found = {.work = compiler->faults->work};
    *document = (DocumentSource){.id = id, .body = pretty_document(found.work, path, MAX_DOCUMENT_BYTES)};
    faults_check_size(&found, "its path", document->body.size, MAX_DOCUMENT_BYTES);
    if (found.count == 0 && document_check_id(&found, 422, NULL, id))
        path_compile(&found, &found.work->arena, document);
    for (int i = 0; i < found.listed.count; i++)
        refuse(compiler, object, &found.listed.items[i]);
    return found.count == 0;
}

static void add_patrol(PatrolCompiler *compiler, const TiledLayer *layer, const TiledObject *object) {
    Work *work = compiler->faults->work;
    Contour contour =
        contour_transform(contour_of_object(work, object), transform_translation(layer->offset));
    bool is_ring = contour.count > 2 && vec2_equal(object->points[0], object->points[contour.count - 1]);
    contour.count -= is_ring;
    const char *id = id_of(compiler, object), *mode = contour.is_closed || is_ring ? "loop" : "ping_pong";
    json_t *points = points_of(compiler, contour);
    if (!points || json_object_get(compiler->ids, id)) {
        refuse(compiler, object,
               points ? &(Fault){.code = "duplicate", work_format(work, "another has the id \"%s\" too", id)}
                      : &(Fault){.code = "limit", "it reaches past the limit on a coordinate, 1e7"});
        return;
    }
    json_object_set_new_nocheck(compiler->ids, id, json_null());
    json_t *path = json_pack("{ss}", "mode", mode);
    for (const char *const *name = WORDS("mode", "start", "wait", "arrive"); *name; name++)
        if (override_of(object, *name))
            json_object_set_nocheck(path, *name, override_of(object, *name));
    json_object_set_nocheck(path, "points", points);
    DocumentSource document;
    bool is_valid = check(compiler, object, id, path, &document);
    // If only its properties are wrong, the path is kept without them, so that references to it do not fail
    // too.
    PatrolCompiler silent = {&(Faults){.work = work}, .map_id = compiler->map_id};
    if (is_valid ||
        check(&silent, object, id, json_pack("{ss sO}", "mode", mode, "points", points), &document))
        PUSH(work, &compiler->patrols, document);
}

static bool is_patrol_line(const TiledMap *map, const TiledObject *object) {
    return tiled_has_class(map, object, "patrol") &&
           (object->shape == SHAPE_POLYLINE || object->shape == SHAPE_POLYGON);
}

static json_t *ids_of_names(Work *work, const TiledMap *map) {
    json_t *ids = json_object();
    for (int i = 0; i < map->layers.count; i++) {
        const TiledObjects *objects = &map->layers.items[i].objects;
        for (int j = 0; j < objects->count; j++)
            if (is_patrol_line(map, &objects->items[j]))
                json_object_set_new_nocheck(ids, id_of_name(work, &objects->items[j]), json_null());
    }
    return ids;
}

Patrols tiled_patrol_paths(Faults *faults, const DocumentSource *source) {
    TiledMap map;
    if (!tiled_read(&(Faults){.work = faults->work}, source->body, &map))
        return (Patrols){0};
    PatrolCompiler compiler = {faults, source->id, .upload = {.scale = 1}, .ids = json_object(),
                               .taken = ids_of_names(faults->work, &map)};
    // Faults in the parameters are reported when the map itself is compiled.
    upload_read_params(&(Faults){.work = faults->work}, source->format, source->parameters, &compiler.upload);
    for (int i = 0; i < map.layers.count; i++) {
        const TiledLayer *layer = &map.layers.items[i];
        for (int j = 0; j < layer->objects.count; j++) {
            const TiledObject *object = &layer->objects.items[j];
            if (object->template_file && tiled_has_class(&map, object, "patrol"))
                tiled_refuse_template(faults, object);
            else if (is_patrol_line(&map, object))
                add_patrol(&compiler, layer, object);
        }
    }
    return compiler.patrols;
}
