#include "api/cli/exported.h"

#include "api/cli/formats.h"
#include "api/cli/record.h"
#include "api/importers/upload.h"
#include "api/job.h"

typedef struct {
    const Console *console;
    const Source *source;
    bool is_recorded;
} Lookup;

static void look_up(Faults *faults, void *context) {
    Lookup *lookup = context;
    const Change *change = &lookup->source->change;
    Console unheard = console_unheard(lookup->console, faults->work);
    Record record;
    lookup->is_recorded =
        record_load(&unheard, lookup->source->root, "", &record) &&
        record_has_version(&record, record_key(&unheard, change), record_fingerprint(&change->source));
}

static bool is_recorded(Console *console, const Source *source) {
    Lookup lookup = {console, source, false};
    job_run_apart(&(Faults){.work = console->work}, NULL, look_up, &lookup);
    return lookup.is_recorded;
}

// An export from before there were records has monsters beside its maps, gives each map the ending of its
// syntax, and leaves nothing to embed.
static bool is_like_old_export(Console *console, const Source *source, Bytes text) {
    const StoredDocument *document = &source->change.source;
    return disk_has_folder(disk_join(console, source->root, KINDS[KIND_MONSTER].plural)) &&
           formats_has_ending(source->file, formats_ending_for(document)) &&
           bytes_equal(document->body, text);
}

static void try_walls(Faults *faults, void *context) {
    const StoredDocument *document = context;
    upload_import(faults, document->format, document->parameters, document->body, &(Layout){0});
}

static void warn_if_unclear(Console *console, const Source *source) {
    Faults faults = {.work = console->work};
    job_run_apart(&faults, NULL, try_walls, (void *)&source->change.source);
    if (faults_have_code(&faults, "unclear_walls"))
        console_warn(console, source->file,
                     work_format(console->work, "it keeps the walls that it had before its export, but %s",
                                 faults.listed.items->detail));
}

void exported_confirm(Console *console, Source *source, Bytes text) {
    StoredDocument *document = &source->change.source;
    document->is_exported =
        document->is_exported && document->parameters && text.size <= MAX_MAP_BYTES &&
        (disk_has(disk_join(console, source->root, RECORD_NAME)) ? is_recorded(console, source)
                                                                 : is_like_old_export(console, source, text));
    if (document->is_exported)
        warn_if_unclear(console, source);
}
