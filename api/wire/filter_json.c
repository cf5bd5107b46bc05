#include "api/wire/filter_json.h"

#include "service/nav/area.h"

#include <stdlib.h>

// Compares two KindCosts too, since each starts with its kind.
static int compare_kinds(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool check_count(Faults *faults, const JsonPath *path, size_t count) {
    if (count > MAX_FILTER_KINDS)
        REFUSE(faults, path, "limit", "%s may name at most %d kinds, not %zu", faults_subject(faults, path),
               MAX_FILTER_KINDS, count);
    return count <= MAX_FILTER_KINDS;
}

static bool check_kind(Faults *faults, const JsonPath *path, const char *kind) {
    bool is_valid = kind[0] && strlen(kind) <= MAX_NAME_BYTES;
    if (!is_valid)
        REFUSE(faults, path, "bad_name", "a kind of area or link is 1 to %d bytes long, not %zu",
               MAX_NAME_BYTES, strlen(kind));
    return is_valid;
}

static void read_costs(Faults *faults, Arena *arena, const JsonPath *path, json_t *object,
                       QueryFilter *filter) {
    static const Field COST = NUMBER_FIELD("cost", offsetof(KindCost, cost), 1, MAX_AREA_COST, 0);
    KindCost *costs = NEW_IN(faults->work, arena, KindCost, json_object_size(object));
    const char *kind;
    json_t *value;
    json_object_foreach (object, kind, value) {
        KindCost *cost = &costs[filter->cost_count];
        if (check_kind(faults, AT_KEY(path, kind), kind) &&
            read_value(faults, value, AT_KEY(path, kind), &COST, cost)) {
            cost->kind = work_copy_text(faults->work, arena, kind);
            filter->cost_count++;
        }
    }
    qsort(costs, (size_t)filter->cost_count, sizeof *costs, compare_kinds);
    filter->costs = costs;
}

static void read_forbidden(Faults *faults, Arena *arena, const JsonPath *path, json_t *list,
                           QueryFilter *filter) {
    const char **read = read_ids(faults, list, path);
    const char **kinds = NEW_IN(faults->work, arena, const char *, json_array_size(list));
    for (size_t i = 0; i < json_array_size(list); i++)
        if (read[i] && check_kind(faults, AT_INDEX(path, i), read[i]))
            kinds[filter->forbidden_count++] = work_copy_text(faults->work, arena, read[i]);
    qsort(kinds, (size_t)filter->forbidden_count, sizeof *kinds, compare_kinds);
    filter->forbidden = kinds;
}

void filter_read(Faults *faults, Arena *arena, const JsonPath *path, json_t *costs, json_t *forbid,
                 QueryFilter *filter) {
    if (costs && check_count(faults, AT_KEY(path, "costs"), json_object_size(costs)))
        read_costs(faults, arena, AT_KEY(path, "costs"), costs, filter);
    if (forbid && check_count(faults, AT_KEY(path, "forbid"), json_array_size(forbid)))
        read_forbidden(faults, arena, AT_KEY(path, "forbid"), forbid, filter);
}
