#include "api/importers/tiled/wall_layers.h"

#include "api/importers/tiled/layer_names.h"
#include "service/base/spelling.h"

#include <unicase.h>
#include <unistr.h>

enum { MAX_LISTED_BYTES = 800, MAX_UTF8_BYTES = 4, STEPS_PER_SUGGESTION = 100 };

// Returns the name in lower case, trimmed of spaces.
static const char *fold_case(Work *work, Bytes name) {
    const uint8_t *next = (const uint8_t *)name.data, *end = next + name.size;
    while (next < end && *next == ' ')
        next++;
    while (end > next && end[-1] == ' ')
        end--;
    uint8_t *start = NEW(work, uint8_t, MAX_UTF8_BYTES * name.size + 1), *to = start;
    for (ucs4_t ch; next < end;) {
        next += u8_mbtouc(&ch, next, (size_t)(end - next));
        to += u8_uctomb(to, uc_tolower(uc_toupper(ch)), MAX_UTF8_BYTES);
    }
    return (const char *)start;
}

const char *wall_layers_list(Faults *faults, const TiledMap *map) {
    const char *list = map->layers.count > 0 ? "its layers are " : "it has no layers of tiles or objects";
    int listed = 0;
    for (; listed < map->layers.count && strlen(list) < MAX_LISTED_BYTES; listed++)
        list = work_format(faults->work, "%s%s%s", list, listed > 0 ? ", " : "",
                           faults_quote(faults, map->layers.items[listed].name));
    int unlisted = map->layers.count - listed;
    return unlisted > 0 ? work_format(faults->work, "%s and %d more", list, unlisted) : list;
}

const char *wall_layers_advice(Faults *faults, const TiledMap *map, const TiledLayer *example) {
    const char *name = faults_quote(faults, example && *example->name ? example->name : "Walls");
    return work_format(faults->work,
                       "Name the layers that are all wall in the parameter \"walls\", or those whose tiles' "
                       "shapes and \"collides\" are the walls in \"shapes\" (* for every visible layer). "
                       "Either goes in the upload's query or, as in {\"walls\": %s}, in a file named as the "
                       "map is with .params added; %s",
                       name, wall_layers_list(faults, map));
}

static void refuse_name(Faults *faults, const TiledMap *map, const char *parameter, Bytes name) {
    Work *work = faults->work;
    Spelling spelling = spelling_of(name.data, name.size);
    work_spend(work, (int64_t)STEPS_PER_SUGGESTION * map->layers.count);
    for (int i = 0; i < map->layers.count; i++)
        spelling_offer(&spelling, map->layers.items[i].name);
    REFUSE(faults, NULL, "unknown_layer", "\"%s\" names %s, which the map lacks; %s%s", parameter,
           faults_quote(faults, work_format(work, "%.*s", (int)name.size, name.data)),
           spelling.nearest
               ? work_format(work, "did you mean %s? All ", faults_quote(faults, spelling.nearest))
               : "",
           wall_layers_list(faults, map));
}

// Marks a name in `wanted`, whose keys are the layers' folded names. Returns false if no layer has the name.
static bool want(Work *work, json_t *wanted, Bytes name) {
    const char *key = fold_case(work, name);
    return json_object_get(wanted, key) && json_object_set_new_nocheck(wanted, key, json_true()) == 0;
}

static bool want_each(Faults *faults, const TiledMap *map, json_t *wanted, const char *parameter,
                      const char *names) {
    // The whole list is tried as one name first, since a layer's name may contain a comma.
    if (want(faults->work, wanted, bytes_of_text(names)))
        return true;
    for (const char *next = names; *(next += strspn(next, ", "));) {
        Bytes name = {next, strcspn(next, ",")};
        if (!want(faults->work, wanted, name)) {
            refuse_name(faults, map, parameter, name);
            return false;
        }
        next += name.size;
    }
    if (!names[strspn(names, ", ")])
        refuse_name(faults, map, parameter, bytes_of_text(names));
    return names[strspn(names, ", ")];
}

// Returns a flag for each layer: whether it is in the comma-separated `names`.
static bool *named_in(Faults *faults, const TiledMap *map, const char *parameter, const char *names) {
    Work *work = faults->work;
    bool *is_named = NEW(work, bool, map->layers.count);
    const char **keys = NEW(work, const char *, map->layers.count);
    json_t *wanted = json_object();
    for (int i = 0; names && i < map->layers.count; i++) {
        keys[i] = fold_case(work, bytes_of_text(map->layers.items[i].name));
        json_object_set_new_nocheck(wanted, keys[i], json_false());
    }
    if (names && want_each(faults, map, wanted, parameter, names))
        for (int i = 0; i < map->layers.count; i++)
            is_named[i] = json_is_true(json_object_get(wanted, keys[i]));
    return is_named;
}

static bool takes_every_shape(const UploadParams *upload) {
    return upload->shapes && strcmp(upload->shapes, "*") == 0;
}

const bool *wall_layers_named(Work *work, const TiledMap *map, const UploadParams *upload) {
    Faults ignored = {.work = work};
    bool *is_named = named_in(&ignored, map, "walls", upload->walls);
    bool *has_shapes = named_in(&ignored, map, "shapes", takes_every_shape(upload) ? NULL : upload->shapes);
    for (int i = 0; i < map->layers.count; i++)
        is_named[i] |= has_shapes[i];
    return is_named;
}

WallLayers wall_layers_select(Faults *faults, const TiledMap *map, const UploadParams *upload) {
    const TiledLayer *layers = map->layers.items;
    WallLayers selection = {upload->walls || upload->shapes ? SELECTED_BY_USER : SELECTED_BY_TILESET, NULL};
    bool takes_visible = takes_every_shape(upload);
    bool *is_wall = named_in(faults, map, "walls", upload->walls);
    bool *has_shapes = named_in(faults, map, "shapes", takes_visible ? NULL : upload->shapes);
    for (int i = 0; selection.basis != SELECTED_BY_USER && i < map->layers.count; i++) {
        is_wall[i] = !layers[i].feature && name_is_like_collision(layers[i].name);
        selection.basis = is_wall[i] ? SELECTED_BY_NAME : selection.basis;
    }
    takes_visible |= selection.basis == SELECTED_BY_TILESET;
    LayerRole *roles = NEW(faults->work, LayerRole, map->layers.count);
    for (int i = 0; i < map->layers.count; i++) {
        is_wall[i] |= layers[i].group >= 0 && is_wall[layers[i].group];
        has_shapes[i] |= layers[i].group >= 0 && has_shapes[layers[i].group];
        if (layers[i].feature)
            roles[i] = WALLS_NONE;
        else if (has_shapes[i] || (takes_visible && layers[i].is_visible))
            roles[i] = is_wall[i] ? WALLS_ALL_OR_SHAPES : WALLS_BY_TILESET;
        else
            roles[i] = is_wall[i] ? WALLS_ALL : WALLS_NONE;
    }
    selection.roles = roles;
    return selection;
}
