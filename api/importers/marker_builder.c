#include "api/importers/marker_builder.h"

#include "api/importers/tiled/unique_id.h"
#include "api/wire/snapshot_json.h"

// The field is read as in a JSON map, so that the limits are the same.
static bool read_field(Faults *faults, const char *name, json_t *list, Object *read) {
    json_t *marker = json_pack("{ss s{si} so}", "id", "marker", "position", "x", 0, name, list);
    return read_object_and_arrays(faults, marker, NULL, BOUNDED_OBJECT_FIELDS, read);
}

bool marker_set_tags(Faults *faults, Object *marker, const char *text, const char *separators) {
    json_t *tags = json_array();
    for (size_t size; *(text += strspn(text, separators)); text += size) {
        size = strcspn(text, separators);
        json_array_append_new(tags, json_stringn_nocheck(text, size));
    }
    Object read = {0};
    if (!read_field(faults, "tags", tags, &read))
        return false;
    marker->tags = read.tags;
    marker->tag_count = read.tag_count;
    return true;
}

bool marker_set_variables(Faults *faults, Object *marker, json_t *values) {
    json_t *variables = json_array(), *value;
    const char *name;
    json_object_foreach (values, name, value)
        json_array_append_new(variables, json_pack("{so sf}", "name", json_string_nocheck(name), "value",
                                                   json_is_true(value) ? 1.0 : json_number_value(value)));
    Object read = {0};
    if (!read_field(faults, "variables", variables, &read))
        return false;
    marker->variables = read.variables;
    marker->variable_count = read.variable_count;
    return true;
}

void marker_make_ids_unique(Work *work, Object *markers, int count) {
    json_t *taken = json_object();
    bool *repeats = NEW(work, bool, count);
    for (int i = 0; i < count; i++) {
        repeats[i] = json_object_get(taken, markers[i].id);
        json_object_set_new_nocheck(taken, markers[i].id, json_null());
    }
    for (int i = 0; i < count; i++)
        if (repeats[i])
            markers[i].id = unique_id_take(work, taken, markers[i].id);
}
