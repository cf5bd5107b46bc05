#include "api/cli/exported.h"

#include "api/cli/formats.h"
#include "api/cli/record.h"
#include "api/importers/upload.h"
#include "api/job.h"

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

void exported_mark(Console *console, Sources sources) {
    Console unheard = console_unheard(console, console->work);
    const char *root = NULL;
    Record record = {0};
    for (Source *map = sources.items; map && map < sources.items + sources.count; map++) {
        StoredDocument *document = &map->change.source;
        if (!map->root || !formats_is_tiled(document))
            continue;
        if (compare_texts(root, map->root) != 0 && !record_load(&unheard, map->root, "", &record))
            record = (Record){0};
        root = map->root;
        document->is_exported =
            record_has_version(&record, record_key(console, &map->change), record_fingerprint(document));
        if (document->is_exported)
            warn_if_unclear(console, map);
    }
}
