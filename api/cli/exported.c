#include "api/cli/exported.h"

#include "api/cli/formats.h"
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

void exported_presume(Console *console, Source *source) {
    source->change.source.is_exported =
        formats_is_tiled(&source->change.source) &&
        disk_has_folder(disk_join(console, source->root, KINDS[KIND_MONSTER].plural));
}

// An export gives each map the ending of its syntax, and leaves nothing to embed.
void exported_confirm(Console *console, Source *source, Bytes text) {
    StoredDocument *document = &source->change.source;
    document->is_exported = document->is_exported && document->parameters && text.size <= MAX_MAP_BYTES &&
                            bytes_equal(document->body, text) &&
                            formats_has_ending(source->file, formats_ending_for(document));
    if (document->is_exported)
        warn_if_unclear(console, source);
}
