#include "api/documents/draft.h"

#include "api/documents/stored.h"
#include "api/job.h"
#include "api/json/layout.h"
#include "api/json/parse.h"
#include "api/json/patch.h"
#include "api/progress.h"

#include <ctype.h>

typedef struct {
    Store *store;
    const Change *change;
    bool is_same;
} Comparison;

typedef struct {
    const Catalog *catalog;
    const Document *document;
} Referrer;

int draft_compare_changes(const void *left, const void *right) {
    const Change *a = left, *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->source.id, b->source.id);
}

static Bytes trimmed(Bytes text) {
    text = parse_skip_byte_order_mark(text);
    while (text.size > 0 && isspace((unsigned char)text.data[text.size - 1]))
        text.size--;
    return text;
}

static size_t past_carriage_return(Bytes text, size_t at) {
    return at + (at + 1 < text.size && text.data[at] == '\r' && text.data[at + 1] == '\n');
}

// Else each import from a checkout with other line endings would be an edit of every document.
static bool is_same_file(Bytes a, Bytes b) {
    a = trimmed(a);
    b = trimmed(b);
    size_t in_a = 0, in_b = 0;
    for (; in_a < a.size && in_b < b.size; in_a++, in_b++) {
        in_a = past_carriage_return(a, in_a);
        in_b = past_carriage_return(b, in_b);
        if (a.data[in_a] != b.data[in_b])
            return false;
    }
    return in_a == a.size && in_b == b.size;
}

static void compare_with_base(Faults *faults, void *context) {
    Comparison *comparison = context;
    const Change *change = comparison->change;
    const StoredDocument *source = &change->source,
                         *stored = stored_get(faults, comparison->store, change->kind, source->id,
                                              change->base->revision);
    if (!stored || compare_texts(stored->format, source->format) != 0 ||
        compare_texts(stored->parameters, source->parameters) != 0)
        return;
    comparison->is_same = is_same_file(stored->body, source->body);
    json_t *value =
        !comparison->is_same && change->type == CHANGE_SYNC_JSON ? parse_json(faults, stored->body) : NULL;
    if (value)
        comparison->is_same =
            bytes_equal(layout_document(faults->work, value, KINDS[change->kind].max_bytes), source->body);
}

static bool changes_nothing(Faults *faults, Store *store, const Change *change) {
    Comparison comparison = {store, change, false};
    if (change->base && (change->type == CHANGE_SYNC_FILE || change->type == CHANGE_SYNC_JSON))
        job_run_apart(faults, change->pointer, compare_with_base, &comparison);
    return comparison.is_same;
}

static bool apply_patch(Faults *faults, Store *store, Change *change) {
    const StoredDocument *stored =
        stored_get(faults, store, change->kind, change->source.id, change->base->revision);
    if (stored && stored->format)
        REFUSE(faults, NULL, "not_json",
               "the map is a \"%s\" file, which cannot be patched; put the whole file", stored->format);
    json_t *patch = faults->count == 0 ? parse_json_within(faults, change->patch, MAX_MAP_ELEMENTS) : NULL;
    if (patch && !json_is_object(patch))
        REFUSE(faults, NULL, "wrong_type",
               "the body must be a merge patch: an object of the fields to change, such as {\"max_hp\": 50}");
    json_t *target = stored && faults->count == 0 ? parse_json(faults, stored->body) : NULL;
    if (target)
        change->source.body =
            layout_document(faults->work, patch_apply(target, patch), KINDS[change->kind].max_bytes);
    return target;
}

static void prepare(Faults *faults, Store *store, Change *change, const Document *base) {
    bool is_prepared = change->document && (change->type == CHANGE_PUT || change->base == base);
    change->base = base;
    change->effect = !base ? EFFECT_CREATED : change->type == CHANGE_DELETE ? EFFECT_DELETED : EFFECT_UPDATED;
    if (is_prepared || change->type == CHANGE_DELETE)
        return;
    change->document = NULL;
    if (changes_nothing(faults, store, change))
        change->effect = EFFECT_NONE;
    else if (change->type != CHANGE_PATCH || apply_patch(faults, store, change))
        change->document = kinds_compile(faults, change->pointer, change->kind, &change->source);
}

static bool check_conditions(Faults *faults, const Catalog *current, Edit *edit) {
    edit->revision = current->revision;
    if (edit->is_bundle)
        return conditions_check(faults, edit->conditions, "the store", edit->revision);
    const Change *change = edit->changes.items;
    const Document *base = catalog_document(current, change->kind, change->source.id);
    edit->revision = base ? base->revision : NO_REVISION;
    if (!base && change->type != CHANGE_PUT) {
        kinds_refuse_missing(faults, change->kind, change->source.id);
        return false;
    }
    return conditions_check(faults, edit->conditions, kinds_describe(faults, change->kind, change->source.id),
                            edit->revision);
}

static void keep(Work *work, Catalog *next, Document *document) {
    if (document && !catalog_put(next, document))
        work_give_up(work, WORK_OUT_OF_MEMORY);
}

static Change deletion_of(const Document *document) {
    return (Change){
        document->kind, CHANGE_DELETE, {.id = document->id}, .base = document, .effect = EFFECT_DELETED};
}

// Walks the catalog and the changes side by side, so that `next` only ever grows at its end.
static void merge(Work *work, const Catalog *current, Edit *edit, Catalog *next) {
    const Change *change = edit->changes.items;
    edit->effects = (Changes){0};
    for (int old = 0, left = edit->changes.count; old < current->count || left > 0;) {
        Document *document = old < current->count ? current->documents[old] : NULL;
        Change made = document ? deletion_of(document) : (Change){0};
        int order = !document ? 1 : left == 0 ? -1 : draft_compare_changes(&made, change);
        old += order <= 0;
        if (order >= 0) {
            made = *change++;
            left--;
        } else if (!edit->deletes_the_rest) {
            made.effect = EFFECT_NONE;
        }
        keep(work, next, made.effect == EFFECT_NONE ? document : made.document);
        if (made.effect != EFFECT_NONE)
            PUSH(work, &edit->effects, made);
    }
}

static void check_references(Faults *faults, void *context) {
    const Referrer *referrer = context;
    kinds_check_references(faults, referrer->catalog, referrer->document->kind, referrer->document->compiled);
}

static void check_links(Faults *faults, const Catalog *next, const Change *change) {
    const Document *document = catalog_document(next, change->kind, change->source.id);
    // Each name that is missing costs a search for the nearest one.
    if (document && faults->count < MAX_FAULTS)
        job_run_apart(faults, change->pointer, check_references, &(Referrer){next, document});
    for (int i = 0; change->type == CHANGE_DELETE && i < next->count; i++) {
        const Document *user = next->documents[i];
        if (kinds_uses(user, change->kind, change->source.id))
            faults_add(faults, 409, NULL, "in_use", "%s uses %s",
                       kinds_describe(faults, user->kind, user->id),
                       kinds_describe(faults, change->kind, change->source.id));
    }
}

Catalog *draft_catalog(Faults *faults, Store *store, const Catalog *current, Edit *edit) {
    if (!check_conditions(faults, current, edit))
        return NULL;
    Change *changes = edit->changes.items;
    progress_stage("checking");
    for (int i = 0; i < edit->changes.count && faults->count <= MAX_FAULTS; i++) {
        progress_report(i, edit->changes.count);
        prepare(faults, store, &changes[i], catalog_document(current, changes[i].kind, changes[i].source.id));
    }
    Catalog *next = catalog_hold(faults->work, catalog_new(current->revision));
    merge(faults->work, current, edit, next);
    for (int i = 0; i < edit->changes.count; i++)
        check_links(faults, next, &changes[i]);
    return faults->count == 0 ? next : NULL;
}
