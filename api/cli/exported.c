#include "api/cli/exported.h"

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

bool exported_is_recorded(Console *console, const Source *source) {
    Lookup lookup = {console, source, false};
    if (source->root)
        job_run_apart(&(Faults){.work = console->work}, NULL, look_up, &lookup);
    return lookup.is_recorded;
}

static void try_walls(Faults *faults, void *context) {
    const StoredDocument *document = context;
    upload_import(faults, document->format, document->parameters, document->body, &(Layout){0});
}

void exported_warn_if_unclear(Console *console, const Source *source) {
    Faults faults = {.work = console->work};
    job_run_apart(&faults, NULL, try_walls, (void *)&source->change.source);
    if (faults_have_code(&faults, "unclear_walls"))
        console_warn(console, source->file,
                     work_format(console->work, "it keeps the walls that it had before its export, but %s",
                                 faults.listed.items->detail));
}
