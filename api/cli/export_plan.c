#include "api/cli/export_plan.h"

#include "api/cli/formats.h"
#include "api/cli/patrol_paths.h"

#include <stdlib.h>

// What the folder has for a document.
typedef struct {
    Source source; // first, so that these are ordered as changes are
    Fingerprint fingerprint;
} Version;

typedef LIST(Version) Versions;

typedef struct {
    const Sync *sync;
    Console *console, unheard;
    const Record *record;
    Changes stored;
    int64_t revision;
    bool forces, has_clash, is_blocked;
    const Version **files; // by stored document
    Sources maps_before, maps_after;
    ExportPlan *plan;
} Planner;

#define NOTE(planner, ...)                                                                                   \
    PUSH((planner)->console->work, &(planner)->plan->notes,                                                  \
         work_format((planner)->console->work, __VA_ARGS__))

static void *find(const void *key, const void *items, int count, size_t size) {
    return count == 0 ? NULL : bsearch(key, items, (size_t)count, size, change_compare);
}

static void mark_present(Planner *planner, const Change *change) {
    json_object_set_new_nocheck(planner->plan->present, record_key(planner->console, change), json_null());
}

static Base base_of(const Planner *planner, const Change *change) {
    return record_base(planner->record, record_key(planner->console, change));
}

static const Version *load(Planner *planner, Source source) {
    Version *version = NEW(planner->console->work, Version, 1);
    bool is_read = disk_has_plain_file(source.file) && sources_load(&planner->unheard, &source);
    *version =
        (Version){source, is_read ? record_fingerprint(&source.change.source) : FINGERPRINT_UNREADABLE};
    if (source.change.kind == KIND_MAP && is_read)
        PUSH(planner->console->work, &planner->maps_before, source);
    return version;
}

// For a file whose document the store lacks, or has in another format.
static void plan_other_file(Planner *planner, const Version *version, const Change *stored) {
    Work *work = planner->console->work;
    const Source *source = &version->source;
    Base base = base_of(planner, &source->change);
    bool is_unedited =
        sync_compare(planner->sync, base, version->fingerprint, FINGERPRINT_ABSENT) == SYNC_THEIRS_CHANGED;
    if (stored && base.revision > 0 && !is_unedited && !planner->forces &&
        !planner->files[stored - planner->stored.items]) {
        planner->files[stored - planner->stored.items] = version;
        return;
    }
    // The store's file for a Tiled map would lack its links.
    bool is_replaced = stored && is_unedited && !formats_is_tiled(&source->change.source);
    if (is_replaced || (planner->console->options->values[FLAG_PRUNE] && (is_unedited || planner->forces))) {
        PUSH(work, &planner->plan->removals, *source);
        NOTE(planner, "removed %s", source->file);
        return;
    }
    NOTE(planner, "kept %s, which the store %s; %s", source->file, stored ? "has in another format" : "lacks",
         is_unedited ? "--prune removes it" : "import it, or remove it with --prune --force");
    PUSH(work, &planner->plan->kept, source->file);
    PUSH(work, &planner->maps_after, *source);
    mark_present(planner, &source->change);
}

static const Change *find_stored(const Planner *planner, const Source *source) {
    return find(source, planner->stored.items, planner->stored.count, sizeof(Change));
}

// A document's file keeps its name.
static void match_files(Planner *planner, Sources listed) {
    Sources others = {0};
    for (int i = 0; i < listed.count; i++) {
        const Source *source = &listed.items[i];
        const Change *stored = find_stored(planner, source);
        // No export writes a file whose name is no id.
        if (stored && formats_suits(&stored->source, source->file, source->change.source.format))
            planner->files[stored - planner->stored.items] = load(planner, *source);
        else if (kinds_check_id(&(Faults){.work = planner->console->work}, 422, NULL,
                                source->change.source.id))
            PUSH(planner->console->work, &others, *source);
    }
    for (int i = 0; i < others.count; i++)
        plan_other_file(planner, load(planner, others.items[i]), find_stored(planner, &others.items[i]));
}

// The paths that those maps make, in order. Two lines that give one id different points match no document.
static Versions list_patrols(Planner *planner, Sources maps) {
    Sources paths = {0};
    for (int i = 0; i < maps.count; i++)
        patrol_paths_list(&planner->unheard, &maps.items[i], &paths);
    if (paths.count > 1)
        qsort(paths.items, (size_t)paths.count, sizeof(Source), change_compare);
    Versions patrols = {0};
    for (int i = 0; i < paths.count; i++) {
        Version patrol = {paths.items[i], record_fingerprint(&paths.items[i].change.source)},
                *last = patrols.count > 0 ? &patrols.items[patrols.count - 1] : NULL;
        if (!last || change_compare(last, &patrol) != 0)
            PUSH(planner->console->work, &patrols, patrol);
        else if (last->fingerprint != patrol.fingerprint)
            last->fingerprint = FINGERPRINT_UNREADABLE;
    }
    return patrols;
}

typedef enum { LINKS_NONE, LINKS_AS_STORED, LINKS_OTHERWISE } Links;

// Whether the file names others that are there, and with or without those embedded is what the store has.
static Links links_of(Planner *planner, const Version *file, const StoredDocument *stored) {
    Bytes text;
    if (!file || !formats_is_tiled(stored) || !formats_is_tiled(&file->source.change.source) ||
        !file->source.change.source.body.data || !disk_read(&planner->unheard, file->source.file, &text))
        return LINKS_NONE;
    Bytes embedded = file->source.change.source.body;
    if (bytes_equal(embedded, text))
        return LINKS_NONE;
    return change_is_same_file(embedded, stored->body) || change_is_same_file(text, stored->body)
               ? LINKS_AS_STORED
               : LINKS_OTHERWISE;
}

static const char *name_new_file(Planner *planner, const Change *stored) {
    Console *console = planner->console;
    const char *file = folder_file_for(console, console->options->arguments[0], stored);
    bool is_free = file && !disk_has(file);
    for (int i = 0; file && !is_free && i < planner->plan->removals.count; i++)
        is_free = strcmp(planner->plan->removals.items[i].file, file) == 0;
    if (!file)
        console_fail(console, "the map \"%s\" has the format \"%s\", which needs a newer Prowl",
                     stored->source.id, stored->source.format);
    else if (!is_free) // a tileset, or a map in another format, may have the name of a JSON map
        console_blame(console, file, "",
                      "the store has a document of this name, which this file is not; move it");
    planner->is_blocked |= !is_free;
    return file;
}

static SyncState state_of(Planner *planner, const Change *stored, const Version *ours, Links links,
                          Fingerprint theirs) {
    Fingerprint fingerprint = ours ? ours->fingerprint : FINGERPRINT_ABSENT;
    // A map that was uploaded with its links is the same map once they are embedded.
    if (ours && links == LINKS_AS_STORED &&
        compare_texts(ours->source.change.source.parameters, stored->source.parameters) == 0)
        fingerprint = theirs;
    SyncState state = sync_compare(planner->sync, base_of(planner, stored), fingerprint, theirs);
    // To bring back a deleted file that someone else has edited loses nothing.
    return planner->forces || (!ours && state == SYNC_BOTH_CHANGED) ? SYNC_THEIRS_CHANGED : state;
}

// `patrol` and `next_patrol` are what the folder's maps make of this path, before and after the export.
static ExportStep plan_document(Planner *planner, const Change *stored, const Version *patrol,
                                const Version *next_patrol) {
    const Version *file = planner->files[stored - planner->stored.items], *ours = file ? file : patrol;
    const StoredDocument *listing = sync_listing(planner->sync, stored);
    Base base = {listing && listing->revision < planner->revision ? listing->revision : planner->revision,
                 record_fingerprint(&stored->source)};
    Links links = links_of(planner, file, &stored->source);
    SyncState state = state_of(planner, stored, ours, links, base.fingerprint);
    ExportStep step = {stored, .file = file ? file->source.file : NULL};
    if (state == SYNC_OURS_CHANGED && !ours) {
        NOTE(planner,
             "left out %s, which was deleted here; import --prune deletes it, and export --force "
             "brings it back",
             record_key(planner->console, stored));
    } else if (state == SYNC_OURS_CHANGED) {
        NOTE(planner, "kept %s, whose edit has not been imported", ours->source.file);
    } else if (links == LINKS_OTHERWISE && state != SYNC_BOTH_CHANGED) {
        console_blame(planner->console, step.file, "",
                      "it differs from the store's map, but is kept, since that would cut its links to "
                      "tilesets and templates; import it with --force, or move it away and export again");
    } else if (ours && (state == SYNC_BOTH_CHANGED || state == SYNC_UNRELATED)) {
        Bytes merged =
            sync_merge(planner->sync, state, base_of(planner, stored), &ours->source, &stored->source);
        planner->has_clash |= !merged.data;
        step.base = base;
        if (merged.data && merged.data != ours->source.change.source.body.data) {
            step.text = merged;
            NOTE(planner, "merged the store's edit into %s, whose own has not been imported", step.file);
        }
    } else {
        step.base = base;
        if (file ? state == SYNC_SAME : next_patrol && next_patrol->fingerprint == base.fingerprint)
            return step;
        step.file = file ? step.file : name_new_file(planner, stored);
        step.text = links == LINKS_AS_STORED ? (Bytes){0} : stored->source.body;
        step.writes_parameters = stored->source.format;
    }
    return step;
}

static void plan_maps(Planner *planner) {
    Work *work = planner->console->work;
    for (int i = 0; i < planner->stored.count && planner->stored.items[i].kind == KIND_MAP; i++) {
        ExportStep step = plan_document(planner, &planner->stored.items[i], NULL, NULL);
        PUSH(work, &planner->plan->steps, step);
        if (step.writes_parameters)
            PUSH(work, &planner->maps_after, (Source){*step.stored, "", NULL});
        else if (planner->files[i])
            PUSH(work, &planner->maps_after, planner->files[i]->source);
    }
}

static void plan_the_rest(Planner *planner) {
    Versions before = list_patrols(planner, planner->maps_before),
             after = list_patrols(planner, planner->maps_after);
    for (int i = 0; i < after.count; i++)
        mark_present(planner, &after.items[i].source.change);
    for (int i = planner->plan->steps.count; i < planner->stored.count; i++) {
        const Change *stored = &planner->stored.items[i];
        ExportStep step =
            plan_document(planner, stored, find(stored, before.items, before.count, sizeof(Version)),
                          find(stored, after.items, after.count, sizeof(Version)));
        PUSH(planner->console->work, &planner->plan->steps, step);
    }
}

bool export_plan(const Sync *sync, const Record *record, Changes stored, int64_t revision, ExportPlan *plan) {
    Console *console = sync->console;
    Sources listed = {0};
    if (disk_has(console->options->arguments[0]))
        folder_list(console, console->options->arguments[0], false, &listed);
    if (console->exit_code != EXIT_SUCCESS)
        return false;
    *plan = (ExportPlan){.present = json_object()};
    // `rm -r design/*` leaves the hidden record, and is meant as a fresh start.
    Planner planner = {sync,
                       console,
                       console_unheard(console, console->work),
                       record,
                       stored,
                       revision,
                       .forces = console->options->values[FLAG_FORCE] || listed.count == 0,
                       .files = NEW(console->work, const Version *, stored.count),
                       .plan = plan};
    for (int i = 0; i < stored.count; i++)
        mark_present(&planner, &stored.items[i]);
    match_files(&planner, listed);
    plan_maps(&planner);
    plan_the_rest(&planner);
    if (planner.has_clash)
        sync_advise(console);
    return !planner.has_clash && !planner.is_blocked;
}
