#include "api/editing/change.h"

#include "api/base/job.h"
#include "api/wire/json/patch.h"
#include "api/wire/json/pretty.h"

#include <stdlib.h>

typedef struct {
    Store *store;
    const Change *change;
    int64_t revision;
    bool is_same;
} Comparison;

int change_compare(const void *left, const void *right) {
    const Change *a = left, *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->source.id, b->source.id);
}

void *change_find(const Change *key, const void *items, int count, size_t size) {
    return count == 0 ? NULL : bsearch(key, items, (size_t)count, size, change_compare);
}

static size_t past_carriage_return(Bytes text, size_t at) {
    return at + (at + 1 < text.size && text.data[at] == '\r' && text.data[at + 1] == '\n');
}

// Line endings are ignored, or importing from a checkout with other endings would edit every document.
bool change_is_same_file(Bytes a, Bytes b) {
    a = parse_trim_file(a);
    b = parse_trim_file(b);
    size_t in_a = 0, in_b = 0;
    for (; in_a < a.size && in_b < b.size; in_a++, in_b++) {
        in_a = past_carriage_return(a, in_a);
        in_b = past_carriage_return(b, in_b);
        if (a.data[in_a] != b.data[in_b])
            return false;
    }
    return in_a == a.size && in_b == b.size;
}

static void compare_with_stored(Faults *faults, void *context) {
    Comparison *comparison = context;
    const Change *change = comparison->change;
    const StoredDocument *source = &change->source,
                         *stored = store_access_get(faults, comparison->store, change->kind, source->id,
                                                    comparison->revision);
    if (!stored || compare_texts(stored->format, source->format) != 0 ||
        compare_texts(stored->parameters, source->parameters) != 0)
        return;
    comparison->is_same = change_is_same_file(stored->body, source->body);
    json_t *value =
        !comparison->is_same && change->type == CHANGE_SYNC_JSON ? parse_json(faults, stored->body) : NULL;
    // Field order is ignored against an old revision. Against the current one, a new order counts as an edit.
    if (value && (!change->base || comparison->revision != change->base->revision))
        comparison->is_same = json_equal(value, parse_json(faults, source->body));
    else if (value)
        comparison->is_same =
            bytes_equal(pretty_document(faults->work, value, KINDS[change->kind].max_bytes), source->body);
}

// Whether a sync's content equals that revision of its document. Revision 0 means that there is no document.
static bool matches(Faults *faults, Store *store, const Change *change, int64_t revision) {
    Comparison comparison = {store, change, revision, false};
    if (revision > 0 && faults->status != 503 &&
        (change->type == CHANGE_SYNC_FILE || change->type == CHANGE_SYNC_JSON))
        job_run_isolated(faults, change->pointer, compare_with_stored, &comparison);
    return comparison.is_same;
}

bool change_is_in_history(Faults *faults, Store *store, const Change *change) {
    StoredDocuments history =
        store_access_read(faults, store, store_history,
                          (StoreQuery){KINDS[change->kind].plural, change->source.id, INT64_MAX, 100});
    for (int i = 0; i < history.count; i++)
        if (!history.items[i].deleted && matches(faults, store, change, history.items[i].revision))
            return true;
    return false;
}

// Returns the revision that the document had when the store was at `since`, or 0 if it did not exist.
static int64_t revision_at(Faults *faults, Store *store, const Change *change, int64_t since) {
    StoredDocuments found =
        store_access_read(faults, store, store_history,
                          (StoreQuery){KINDS[change->kind].plural, change->source.id, since + 1, 1});
    return found.count > 0 && !found.items->deleted ? found.items->revision : 0;
}

// Checks the names of the fields that a merge patch removes. They are absent from the result, so the compiler
// would not notice a misspelt one.
static void check_removals(Faults *faults, json_t *patch, const JsonPath *path, const Field *fields) {
    const char *key;
    json_t *value;
    json_object_foreach (patch, key, value) {
        const Field *field = reader_find_field(fields, key);
        if (!field && json_is_null(value))
            reader_refuse_field(faults, AT_KEY(path, key), fields);
        else if (field && (field->fields || field->kind == FIELD_VECTOR))
            check_removals(faults, value, AT_KEY(path, key), field_parts(field));
    }
}

static bool apply_patch(Faults *faults, Store *store, Change *change) {
    const StoredDocument *stored =
        store_access_get(faults, store, change->kind, change->source.id, change->base->revision);
    if (stored && stored->format)
        REFUSE(faults, NULL, "not_json",
               "the map is a \"%s\" file, which cannot be patched; put the whole file", stored->format);
    json_t *patch = faults->count == 0 ? parse_json_within(faults, change->patch, MAX_MAP_ELEMENTS) : NULL;
    if (patch && !json_is_object(patch))
        REFUSE(faults, NULL, "wrong_type",
               "the body must be a merge patch: an object of the fields to change, such as {\"max_hp\": 50}");
    json_t *target = stored && faults->count == 0 ? parse_json(faults, stored->body) : NULL;
    check_removals(faults, patch, NULL, document_fields(change->kind));
    if (target)
        change->source.body =
            pretty_document(faults->work, patch_apply(target, patch), KINDS[change->kind].max_bytes);
    return target;
}

void change_refuse_clash(Faults *faults, const Change *change, int64_t since) {
    Faults own = {.work = faults->work};
    faults_add(&own, 409, NULL, "clash", "%s has been %s in the store since revision %lld, and %s",
               document_describe(&own, change->kind, change->source.id), change->base ? "edited" : "deleted",
               (long long)since, change->type == CHANGE_DELETE ? "this would delete it" : "here too");
    faults_merge(faults, &own, change->pointer);
}

void change_prepare(Faults *faults, Store *store, Change *change, const Document *base, int64_t since) {
    if (change->is_prepared && change->base == base)
        return;
    change->is_prepared = true;
    change->base = base;
    change->outcome = change->type == CHANGE_DELETE ? OUTCOME_DELETED
                      : base                        ? OUTCOME_UPDATED
                                                    : OUTCOME_CREATED;
    int64_t now = base ? base->revision : 0,
            then = since > 0 ? revision_at(faults, store, change, since) : now;
    if (matches(faults, store, change, now) || (then != now && matches(faults, store, change, then))) {
        change->outcome = OUTCOME_NONE;
        return;
    }
    if (then != now)
        change_refuse_clash(faults, change, since);
    if (change->type == CHANGE_PATCH ? base && apply_patch(faults, store, change)
                                     : change->type != CHANGE_DELETE && !change->document)
        change->document = stored_compile(faults, change->pointer, change->kind, &change->source);
}
