// Finds the mistakes in files, with no store.
#include "api/cli/commands.h"
#include "api/cli/sources.h"
#include "api/job.h"
#include "api/progress.h"
#include "db/embedded.h"

typedef struct {
    const Catalog *names;
    const Change *change;
} Check;

// The catalog has only names, so that no more than one document is compiled at a time.
static void add_name(Work *work, Catalog *names, Kind kind, const char *id) {
    if (!catalog_document(names, kind, id) && !catalog_put(names, document_new(work, kind, id)))
        work_give_up(work, WORK_OUT_OF_MEMORY);
}

static const Catalog *list_names(Console *console, Sources sources) {
    Work *work = console->work;
    Catalog *names = catalog_hold(work, catalog_new(0));
    Sources known = {0};
    json_t *roots = json_object();
    for (int i = 0; i < sources.count; i++) {
        const char *root = sources.items[i].root;
        PUSH(work, &known, sources.items[i]);
        if (root && !json_object_get(roots, root)) {
            json_object_set_new_nocheck(roots, root, json_null());
            folder_list(console, root, false, &known);
        }
    }
    for (int i = 0; i < known.count; i++)
        add_name(work, names, known.items[i].change.kind, known.items[i].change.source.id);
    for (const EmbeddedFile *preset = PRESETS; preset->name; preset++)
        for (Kind kind = 0; kind < KIND_COUNT; kind++)
            if (strcmp(preset->folder, KINDS[kind].plural) == 0)
                add_name(work, names, kind, preset->name);
    return names;
}

static void check_document(Faults *faults, void *context) {
    const Check *check = context;
    const Change *change = check->change;
    const Document *document = kinds_compile(faults, NULL, change->kind, &change->source);
    kinds_check_references(faults, check->names, change->kind, document->compiled);
}

// What `import` would refuse in a folder. Loose files may be called anything.
static void check_file_names(Console *console, Sources sources) {
    Sources placed = {0};
    for (int i = 0; i < sources.count; i++) {
        const char *root = sources.items[i].root;
        if (root)
            PUSH(console->work, &placed, sources.items[i]);
        if (i + 1 == sources.count || compare_texts(root, sources.items[i + 1].root) != 0) {
            sources_settle(console, &placed);
            placed.count = 0;
        }
    }
}

void command_check(Console *console) {
    Sources sources = {0};
    for (int i = 0; i < console->options->argument_count; i++)
        sources_read(console, console->options->arguments[i], &sources);
    check_file_names(console, sources);
    const Catalog *names = list_names(console, sources);
    progress_stage("checking");
    for (int i = 0; i < sources.count; i++) {
        const Source *source = &sources.items[i];
        Faults faults = {.work = console->work};
        progress_report(i, sources.count);
        job_run_apart(&faults, source->change.pointer, check_document, &(Check){names, &source->change});
        console_report(console, source->file, &faults);
    }
}
