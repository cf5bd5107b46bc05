#include "api/cli/import_plan.h"

#include <limits.h>
#include <stdlib.h>

typedef struct {
    const Sync *sync;
    Console *console;
    bool forces, prunes, has_clash, is_stopped;
    int64_t since; // 0 without --since
    ImportPlan plan;
} Planner;

static ImportFolder *open_folder(Planner *planner, const char *root) {
    Console *console = planner->console;
    char whole[PATH_MAX];
    const char *real = realpath(root, whole) ? whole : root;
    for (int i = 0; i < planner->plan.folders.count; i++)
        if (strcmp(planner->plan.folders.items[i]->root, real) == 0)
            return planner->plan.folders.items[i];
    ImportFolder *folder = NEW(console->work, ImportFolder, 1);
    folder->root = work_copy_text(console->work, &console->work->arena, real);
    PUSH(console->work, &planner->plan.folders, folder);
    if (!record_load(console, root, planner->sync->manifest.mark.id, &folder->record))
        planner->is_stopped = true;
    if (folder->record.has_stores && !folder->record.has_this_store &&
        !options_name_store(console->options)) {
        console_fail(console, "%s did not come from %s; name the store with --url or --db", root, DEFAULT_DB);
        planner->is_stopped = true;
    }
    return folder;
}

// By source; NULL for one in no design folder. A patrol is in its map's.
static ImportFolder **find_folders(Planner *planner, Sources sources) {
    ImportFolder **folders = NEW(planner->console->work, ImportFolder *, sources.count);
    json_t *roots = json_object();
    for (int i = 0; i < sources.count; i++)
        if (sources.items[i].root)
            json_object_set_new_nocheck(roots, sources.items[i].file,
                                        json_string_nocheck(sources.items[i].root));
    const char *last = NULL;
    for (int i = 0; i < sources.count; i++) {
        const char *root = json_string_value(json_object_get(roots, sources.items[i].file));
        folders[i] = !root                            ? NULL
                     : compare_texts(root, last) == 0 ? folders[i - 1]
                                                      : open_folder(planner, root);
        last = root;
    }
    return folders;
}

// Fetches the store's document unless the record knows it. False if that fails.
static bool look_at_theirs(const Planner *planner, Kind kind, const StoredDocument *listing, Base base,
                           Change *theirs, Fingerprint *fingerprint) {
    *fingerprint = listing ? base.fingerprint : FINGERPRINT_ABSENT;
    if (!listing || listing->revision == base.revision)
        return true;
    if (!sync_fetch(planner->sync, kind, listing, theirs))
        return false;
    *fingerprint = record_fingerprint(&theirs->source);
    return true;
}

// With --prune, the store keeps only what is sent.
static void keep_theirs(Planner *planner, Change theirs) {
    planner->plan.edits_kept++;
    if (planner->prunes && theirs.source.body.data)
        PUSH(planner->console->work, &planner->plan.sent, (Source){theirs, "the store", NULL});
}

static bool plan_source(Planner *planner, const Source *source, ImportFolder *folder) {
    Work *work = planner->console->work;
    const StoredDocument *listing = sync_listing(planner->sync, &source->change);
    ImportStep step = {folder, record_key(planner->console, &source->change), .source = source};
    Base base = record_base(folder ? &folder->record : NULL, step.key);
    Fingerprint ours = record_fingerprint(&source->change.source), fingerprint;
    Source sent = *source;
    step.base = (Base){listing ? listing->revision : 0, ours};
    if (!planner->forces && base.revision == 0 && planner->since > 0) {
        // The store compares the file with that revision, and may keep a later edit of its own.
        step.base.revision = step.base.revision < planner->since ? step.base.revision : planner->since;
    } else if (!planner->forces) {
        Change theirs = {0};
        if (!look_at_theirs(planner, source->change.kind, listing, base, &theirs, &fingerprint))
            return false;
        SyncState state = sync_compare(planner->sync, base, ours, fingerprint);
        if (state == SYNC_THEIRS_CHANGED) {
            keep_theirs(planner, theirs);
            return true;
        }
        if (state == SYNC_BOTH_CHANGED || state == SYNC_UNRELATED) {
            Bytes merged = sync_merge(planner->sync, state, base, source, listing ? &theirs.source : NULL);
            planner->has_clash |= !merged.data;
            if (merged.data && merged.data != source->change.source.body.data) {
                sent.change.source.body = step.merged = merged;
                step.base.fingerprint = record_fingerprint(&sent.change.source);
                PUSH(work, &planner->plan.notes,
                     work_format(work, "merged the store's edit with %s", source->file));
            }
        }
    }
    PUSH(work, &planner->plan.sent, sent);
    if (folder)
        PUSH(work, &planner->plan.steps, step);
    return true;
}

// For a document of the store that the files lack.
static bool plan_missing(Planner *planner, const Change *stored) {
    Console *console = planner->console;
    const char *key = record_key(console, stored);
    ImportFolder *folder = NULL;
    for (int i = 0; i < planner->plan.folders.count; i++) {
        ImportFolder *other = planner->plan.folders.items[i];
        if (other->is_whole &&
            (record_base(&other->record, key).revision > 0 || (!folder && other->record.is_exported)))
            folder = other;
    }
    Base base = record_base(folder ? &folder->record : NULL, key);
    if (!planner->prunes && base.revision > 0)
        PUSH(console->work, &planner->plan.notes,
             work_format(console->work, "kept %s, which was deleted here; --prune deletes it", key));
    if (!planner->prunes || !folder)
        return true;
    Change theirs = {0};
    Fingerprint fingerprint = base.fingerprint;
    if (!planner->forces &&
        !look_at_theirs(planner, stored->kind, &stored->source, base, &theirs, &fingerprint))
        return false;
    SyncState state = sync_compare(planner->sync, base, FINGERPRINT_ABSENT, fingerprint);
    if (!planner->forces && state == SYNC_THEIRS_CHANGED)
        keep_theirs(planner, theirs);
    else if (!planner->forces && state == SYNC_BOTH_CHANGED)
        console_fail(
            console,
            "%s has been edited in the store since revision %lld, and deleted here; export to see it",
            kinds_describe(&(Faults){.work = console->work}, stored->kind, stored->source.id),
            (long long)base.revision);
    else
        PUSH(console->work, &planner->plan.steps, (ImportStep){folder, .key = key});
    return true;
}

static void plan_all_missing(Planner *planner, Sources sources) {
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        StoredDocuments listed = planner->sync->manifest.lists[kind];
        for (int i = 0; i < listed.count; i++) {
            Change stored = {kind, .source = listed.items[i]};
            bool is_given = sources.count > 0 && bsearch(&stored, sources.items, (size_t)sources.count,
                                                         sizeof(Source), change_compare);
            if (!is_given && !plan_missing(planner, &stored))
                return;
        }
    }
}

ImportPlan import_plan(const Sync *sync, Sources sources, Names wholes, bool forces) {
    Console *console = sync->console;
    const char *since = console->options->values[FLAG_SINCE];
    // After a file has failed, its document would count as deleted.
    bool is_complete = console->exit_code == EXIT_SUCCESS;
    Planner planner = {sync, console, forces, .prunes = is_complete && console->options->values[FLAG_PRUNE],
                       .since = since ? strtoll(since, NULL, 10) : 0};
    for (int i = 0; i < wholes.count; i++)
        open_folder(&planner, wholes.items[i])->is_whole = true;
    ImportFolder **folders = find_folders(&planner, sources);
    for (int i = 0; !planner.is_stopped && i < sources.count; i++)
        planner.is_stopped = !plan_source(&planner, &sources.items[i], folders[i]);
    if (!planner.is_stopped && is_complete)
        plan_all_missing(&planner, sources);
    if (planner.has_clash)
        sync_advise(console);
    if (planner.plan.sent.count > 1)
        qsort(planner.plan.sent.items, (size_t)planner.plan.sent.count, sizeof(Source), change_compare);
    return planner.plan;
}

// A bake takes time, in which the designer may have saved the file again.
static bool write_merged(Console *console, const ImportStep *step) {
    Bytes text;
    return disk_read(console, step->source->file, &text) &&
           bytes_equal(text, step->source->change.source.body) &&
           disk_write(console, step->source->file, step->merged);
}

void import_plan_record(const Sync *sync, const ImportPlan *plan, const json_t *answer) {
    Console *console = sync->console, unheard = console_unheard(console, console->work);
    json_t *changes = json_object_get(answer, "changes"), *changed = json_object();
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        json_object_set_new_nocheck(
            changed,
            work_format(console->work, "%s/%s", client_text(change, "kind"), client_text(change, "id")),
            json_null());
    }
    for (int i = 0; i < plan->steps.count; i++) {
        const ImportStep *step = &plan->steps.items[i];
        Base base = step->base;
        if (json_object_get(changed, step->key))
            base.revision = (int64_t)json_number_value(json_object_get(answer, "revision"));
        // With --since, the store may have kept its own delete.
        if (base.revision == 0 && console->options->values[FLAG_SINCE])
            base.revision = strtoll(console->options->values[FLAG_SINCE], NULL, 10);
        if (step->merged.data && !write_merged(&unheard, step))
            console_warn(console, step->source->file, "the merge is stored, but could not be written here");
        else
            record_set(&step->folder->record, step->key, base);
    }
    for (int i = 0; i < plan->folders.count; i++) {
        ImportFolder *folder = plan->folders.items[i];
        if ((folder->is_whole || folder->record.has_stores) &&
            !record_save(&unheard, &folder->record, sync->manifest.mark.id))
            console_warn(console, folder->record.file,
                         "it cannot be written, so the next edit of these files may need --force");
    }
}
