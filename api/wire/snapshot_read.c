#include "api/wire/snapshot_read.h"

#include "api/wire/document_kinds.h"
#include "api/wire/obstacle_check.h"

static void read_arrays(Faults *faults, const Decoder *decoder, const JsonPath *path, const Field *fields,
                        void *object, unsigned pass);

static void *read_items(Faults *faults, const Decoder *decoder, void *list, const JsonPath *path,
                        const Field *fields, const ArrayItem *type, int count) {
    const Field *first_array = fields;
    while (first_array->name && !field_is_array(first_array))
        first_array++;
    char *items = work_bytes(faults->work, (size_t)count * type->size);
    for (int i = 0; i < count; i++) {
        void *item = memcpy(items + (size_t)i * type->size, type->defaults, type->size);
        decoder->read_object(faults, decoder->item(list, i), AT_INDEX(path, i), fields, item);
        read_arrays(faults, decoder, AT_INDEX(path, i), first_array, item, 0);
    }
    return items;
}

// Replaces the raw lists that read_object left in the object with arrays of structs. `pass` is 0 or
// READ_LAST. An omitted array stays NULL, except at the top level, where the engine expects a pointer.
static void read_arrays(Faults *faults, const Decoder *decoder, const JsonPath *path, const Field *fields,
                        void *object, unsigned pass) {
    for (const Field *field = fields; field->name; field++) {
        if (!field_is_array(field) || (field->rules & READ_LAST) != pass)
            continue;
        void **member = field_member(field, object), *list = *member;
        int count = list ? decoder->count(list) : 0;
        if (field->max > 0 && count > field->max) {
            REFUSE(faults, AT_KEY(path, field->name), "limit", "\"%s\" may have at most %.0f items, not %d",
                   field->name, field->max, count);
            count = 0;
        }
        *(int *)field_extra(field, object) = count;
        if (field->kind == FIELD_ID_ARRAY && list)
            *member = decoder->read_ids(faults, list, AT_KEY(path, field->name));
        else if (field->kind == FIELD_ARRAY && (list || !path))
            *member = read_items(faults, decoder, list, AT_KEY(path, field->name), field->fields, field->item,
                                 count);
    }
}

Body *snapshot_read_targets(Faults *faults, const Decoder *decoder, void *list, int *count) {
    *count = list ? decoder->count(list) : 0;
    return read_items(faults, decoder, list, AT_KEY(NULL, "targets"), bound_encounter_target_fields,
                      &TARGET_ITEM, *count);
}

uint64_t snapshot_seed_of(double seed) {
    return seed < 0 ? (uint64_t)(int64_t)max_of(seed, -0x1p63) : seed < 0x1p64 ? (uint64_t)seed : UINT64_MAX;
}

static void check_ids(Faults *faults, Snapshot *snapshot) {
    const Body *repeat = snapshot_sort(faults->work, snapshot);
    if (repeat)
        REFUSE(faults,
               AT_KEY(AT_INDEX(AT_KEY(NULL, repeat->is_agent ? "agents" : "targets"), repeat->index), "id"),
               "duplicate", "the id %s is used twice; ids are unique across agents and targets",
               faults_quote(faults, repeat->id));
}

bool snapshot_read(Faults *faults, const Catalog *catalog, const Decoder *decoder, void *root,
                   PostedSnapshot *posted) {
    *posted = (PostedSnapshot){0};
    Snapshot *snapshot = &posted->snapshot;
    decoder->read_object(faults, root, NULL, bound_snapshot_fields, posted);
    snapshot->seed = snapshot_seed_of(posted->seed);
    if (posted->map)
        snapshot->map = document_require(faults, AT_KEY(NULL, "map"), catalog, KIND_MAP, posted->map);
    read_arrays(faults, decoder, NULL, bound_snapshot_fields, posted, 0);
    read_arrays(faults, decoder, NULL, bound_snapshot_fields, posted, READ_LAST);
    if (faults->count > 0)
        return false;
    check_ids(faults, snapshot);
    obstacle_check_all(faults, snapshot->map->plane, snapshot->obstacles, snapshot->obstacle_count);
    return faults->count == 0;
}
