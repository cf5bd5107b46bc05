#include "api/wire/snapshot_json.h"

#include "api/wire/arrays_read.h"
#include "api/wire/json/struct_writer.h"

static void read_json_object(Faults *faults, void *object, const JsonPath *path, const Field *fields,
                             void *into) {
    read_object(faults, object, path, fields, into);
}

static int count(void *list) {
    return (int)json_array_size(list);
}

static void *item(void *list, int index) {
    return json_array_get(list, (size_t)index);
}

static const char **read_id_list(Faults *faults, void *list, const JsonPath *path) {
    return read_ids(faults, list, path);
}

const Decoder JSON_DECODER = {read_json_object, count, item, read_id_list};

bool read_object_and_arrays(Faults *faults, json_t *object, const JsonPath *path, const Field *fields,
                            void *into) {
    int faults_before = faults->count;
    read_object(faults, object, path, fields, into);
    arrays_read(faults, &JSON_DECODER, path, fields, into, 0);
    return faults->count == faults_before;
}

bool snapshot_from_json(Faults *faults, const Catalog *catalog, Bytes body, PostedSnapshot *posted) {
    json_t *root = parse_json_within(faults, body, MAX_TICK_ELEMENTS);
    bool is_valid = root && snapshot_read(faults, catalog, &JSON_DECODER, root, posted);
    posted->json = root;
    return is_valid;
}

void snapshot_write(Writer *writer, const PostedSnapshot *posted) {
    write_struct(writer, '{', SNAPSHOT_FIELDS, posted, NULL);
}
