#include "api/editing/catalog_load.h"

#include "api/base/job.h"
#include "api/base/limits.h"
#include "api/base/progress.h"
#include "api/editing/store_access.h"
#include "service/base/workers.h"

#include <stdio.h>

typedef struct {
    Catalog *catalog;
    Store *store;
    int threads;
    Kind kind;
    StoredDocuments listed;
    Document **baked; // by index in `listed`: a reference to each map that was baked in parallel, or NULL
    const char *current_id; // the document being loaded alone, or NULL
} CatalogLoad;

typedef struct {
    const CatalogLoad *load;
    int index;
} DocumentLoad;

// Returns NULL if it adds a fault.
static Document *read_and_compile(Faults *faults, const DocumentLoad *own) {
    const CatalogLoad *load = own->load;
    // Progress counts only maps, which take nearly all of the time.
    if (load->kind == KIND_MAP)
        progress_report(own->index, load->listed.count);
    const StoredDocument *listed = &load->listed.items[own->index],
                         *source =
                             store_access_get(faults, load->store, load->kind, listed->id, listed->revision);
    Document *document = source ? stored_compile(faults, NULL, load->kind, source) : NULL;
    return faults->count == 0 ? document : NULL;
}

static void load_alone(Faults *faults, void *context) {
    const DocumentLoad *own = context;
    Document *document = read_and_compile(faults, own);
    if (document)
        catalog_put(faults->work, own->load->catalog, document);
}

static void bake(Faults *faults, void *context) {
    const DocumentLoad *own = context;
    Document *document = read_and_compile(faults, own);
    if (document)
        document->ref_count++;
    own->load->baked[own->index] = document;
}

static bool try_to_bake(void *load, int index) {
    Work work = {.arena = {.limit = EDIT_MEMORY_LIMIT}, .steps_left = EDIT_STEP_LIMIT};
    Faults faults = {.work = &work};
    job_run(&faults, bake, &(DocumentLoad){load, index});
    arena_release(&work.arena);
    return faults.count == 0;
}

static void release_baked(void *context) {
    const CatalogLoad *load = context;
    for (int i = 0; i < load->listed.count; i++)
        if (load->baked[i])
            document_release(load->baked[i]);
}

// Keeps the maps before the first that fails, and reports no failure of a bake. Maps that do not fit in
// memory side by side may still fit one at a time.
static void load_maps_in_parallel(Faults *faults, void *context) {
    CatalogLoad *load = context;
    Work *work = faults->work;
    load->baked = NEW(work, Document *, load->listed.count);
    work_defer(work, &work->arena, release_baked, load);
    parallel_for(&(Workers){load->threads - 1}, load->listed.count, try_to_bake, load);
    for (int i = 0; i < load->listed.count && load->baked[i]; i++)
        catalog_put(work, load->catalog, load->baked[i]);
}

static void load_all(Faults *faults, void *context) {
    CatalogLoad *load = context;
    Catalog *catalog = load->catalog;
    for (load->kind = 0; load->kind < KIND_COUNT; load->kind++) {
        // Everything is read as of one revision, since another process may own the store and be editing it.
        StoreQuery query = {KINDS[load->kind].plural, .revision = catalog->revision};
        load->listed = store_access_read(faults, load->store, store_list_as_of, query);
        int first = catalog->count;
        if (load->kind == KIND_MAP && load->threads > 1 &&
            !job_run_isolated(faults, NULL, load_maps_in_parallel, load))
            return;
        for (int i = catalog->count - first; i < load->listed.count; i++) {
            load->current_id = load->listed.items[i].id;
            if (!job_run_isolated(faults, NULL, load_alone, &(DocumentLoad){load, i}))
                return;
        }
        load->current_id = NULL;
    }
    store_access_check_unchanged(faults, load->store, catalog->revision);
}

bool catalog_load(Catalog *catalog, Store *store, int threads, StoreError *error) {
    Work work = {.arena = {.limit = EDIT_MEMORY_LIMIT}, .steps_left = INT64_MAX};
    Faults faults = {.work = &work};
    CatalogLoad load = {catalog, store, .threads = threads};
    progress_stage("loading");
    bool finished = job_run(&faults, load_all, &load);
    const Fault *first =
        faults.listed.count > 0 ? faults.listed.items : &(Fault){"", .detail = "out of memory"};
    if (finished && load.current_id)
        snprintf(error->message, sizeof error->message, "the %s \"%s\" does not load%s: %s%s%s",
                 KINDS[load.kind].singular, load.current_id,
                 faults.status == 503 ? "" : " (if a newer Prowl stored it, edit or delete it with that one)",
                 first->pointer, *first->pointer ? ": " : "", first->detail);
    else
        snprintf(error->message, sizeof error->message, "%s", first->detail);
    arena_release(&work.arena);
    return faults.count == 0;
}
