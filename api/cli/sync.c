#include "api/cli/sync.h"

#include "api/json/layout.h"
#include "api/json/merge.h"

#include <stdlib.h>

bool sync_begin(Sync *sync, Client *client, Console *console) {
    *sync = (Sync){client, .console = console};
    Question question = {"GET", "/v1/bundle", .query = json_pack("{ss}", "manifest", "true")};
    Bytes body = client_ask(client, &question).body;
    Faults faults = {.work = console->work};
    if (body.data && !manifest_read(&faults, body, &sync->manifest))
        console_fail(console, "%s", faults.listed.items->detail);
    return body.data && faults.count == 0;
}

static int compare_ids(const void *a, const void *b) {
    return strcmp(((const StoredDocument *)a)->id, ((const StoredDocument *)b)->id);
}

const StoredDocument *sync_listing(const Sync *sync, const Change *change) {
    StoredDocuments list = sync->manifest.lists[change->kind];
    return list.count == 0
               ? NULL
               : bsearch(&change->source, list.items, (size_t)list.count, sizeof *list.items, compare_ids);
}

static const char *history_path(const Sync *sync, Kind kind, const char *id) {
    return work_format(sync->console->work, "/v1/%s/%s/revisions", KINDS[kind].plural, id);
}

static Bytes fetch_text(const Sync *sync, const char *history, int64_t revision, bool may_be_missing) {
    const char *path = work_format(sync->console->work, "%s/%lld", history, (long long)revision);
    return client_ask(sync->client, &(Question){"GET", path, .may_be_missing = may_be_missing}).body;
}

bool sync_fetch(const Sync *sync, Kind kind, const StoredDocument *listing, Change *fetched) {
    *fetched = (Change){kind, CHANGE_SYNC_FILE, .source = *listing};
    fetched->source.body = fetch_text(sync, history_path(sync, kind, listing->id), listing->revision, false);
    return fetched->source.body.data;
}

SyncState sync_compare(const Sync *sync, Base base, Fingerprint ours, Fingerprint theirs) {
    bool has_base = base.revision > 0 && store_mark_has_had(&sync->manifest.mark, base.revision);
    Fingerprint common = has_base ? base.fingerprint : FINGERPRINT_ABSENT;
    return ours == theirs     ? SYNC_SAME
           : ours == common   ? SYNC_THEIRS_CHANGED
           : theirs == common ? SYNC_OURS_CHANGED
           : has_base         ? SYNC_BOTH_CHANGED
                              : SYNC_UNRELATED;
}

// NULL for an uploaded file, or for text that does not parse.
static json_t *value_of(Console *console, const StoredDocument *document) {
    if (!document || document->format || !document->body.data)
        return NULL;
    return parse_json_within(&(Faults){.work = console->work}, document->body, MAX_MAP_ELEMENTS);
}

// NULL if the history lacks it.
static json_t *fetch_base(const Sync *sync, const Change *change, Base base) {
    Work *work = sync->console->work;
    const char *history = history_path(sync, change->kind, change->source.id);
    // The base's revision need not be an edit of this document.
    json_t *query =
        json_pack("{ss ss}", "limit", "1", "after", work_format(work, "%lld", (long long)base.revision + 1));
    Bytes page = client_ask(sync->client, &(Question){"GET", history, query, .may_be_missing = true}).body;
    double revision;
    if (!page.data ||
        json_unpack(parse_json(&(Faults){.work = work}, page), "{s[{sF}]}", "items", "revision", &revision) !=
            0 ||
        revision < 1 || revision > MAX_AMOUNT)
        return NULL;
    StoredDocument document = {.body = fetch_text(sync, history, (int64_t)revision, true)};
    bool is_base = document.body.data && record_fingerprint(&document) == base.fingerprint;
    return is_base ? value_of(sync->console, &document) : NULL;
}

static const char *describe_clash(Faults *faults, SyncState state, Base base, const Change *change,
                                  bool is_deleted) {
    const char *name = kinds_describe(faults, change->kind, change->source.id);
    if (state == SYNC_BOTH_CHANGED)
        return work_format(faults->work, "%s has been %s in the store since revision %lld, and edited here",
                           name, is_deleted ? "deleted" : "edited", (long long)base.revision);
    if (base.revision == 0)
        return work_format(faults->work, "%s differs in the store, and nothing records which is the newer",
                           name);
    return work_format(
        faults->work,
        "%s differs in the store, which lacks revision %lld that this came from: the store has "
        "been restored from a backup, or is a replica that lags",
        name, (long long)base.revision);
}

Bytes sync_merge(const Sync *sync, SyncState state, Base base, const Source *ours,
                 const StoredDocument *theirs) {
    Console *console = sync->console;
    const Change *change = &ours->change;
    json_t *our_value = value_of(console, &change->source), *their_value = value_of(console, theirs);
    if (json_equal(our_value, their_value))
        return change->source.body;
    // A patrol has no file of its own to take the result.
    bool may_merge = state == SYNC_BOTH_CHANGED && ours->root && our_value && their_value;
    json_t *base_value = may_merge ? fetch_base(sync, change, base) : NULL;
    Faults clashes = {.work = console->work};
    json_t *merged = base_value ? merge_json(&clashes, base_value, our_value, their_value) : NULL;
    if (merged && clashes.count == 0)
        return json_equal(merged, our_value) ? change->source.body
               : theirs && json_equal(merged, their_value)
                   ? theirs->body
                   : layout_document(console->work, merged, KINDS[change->kind].max_bytes);
    const char *detail = describe_clash(&clashes, state, base, change, !theirs);
    if (clashes.count == 0)
        console_blame(console, ours->file, change->pointer ? change->pointer : "", detail);
    for (int i = 0; i < clashes.listed.count; i++)
        console_blame(console, ours->file, clashes.listed.items[i].pointer, detail);
    return (Bytes){0};
}

void sync_advise(Console *console) {
    console_fail(console,
                 "to keep a file's version, import that file with --force; to take the store's, move "
                 "the file away and export");
}
