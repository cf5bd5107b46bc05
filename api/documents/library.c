#include "api/documents/library.h"

#include "api/limits.h"
#include "api/log.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Library {
    Store *store;
    pthread_mutex_t edit_lock;    // from an edit's last check until it is published
    pthread_mutex_t catalog_lock; // only to take or swap the pointer
    Catalog *catalog;
};

typedef struct {
    Library *library;
    Faults *faults;
    Kind kind;
    StoredDocument *source;
    Document *compiled; // NULL to delete
    bool existed;
} Edit;

static void release_catalog(void *catalog) {
    catalog_release(catalog);
}

static void release_document(void *document) {
    document_release(document);
}

const Catalog *library_catalog(Library *library, Work *work) {
    pthread_mutex_lock(&library->catalog_lock);
    Catalog *catalog = library->catalog;
    catalog->users++;
    pthread_mutex_unlock(&library->catalog_lock);
    work_defer(work, &work->arena, release_catalog, catalog);
    return catalog;
}

static void refuse_for_store(Faults *faults, const StoreError *error) {
    log_line("the database failed: %s", error->message);
    faults_add(faults, 503, NULL, "store_failed", "the database failed: %s", error->message);
}

void library_refuse_missing(Faults *faults, Kind kind, const char *id) {
    faults_add(faults, 404, NULL, "not_found", "there is no %s \"%s\"", KINDS[kind].singular, id);
}

StoredDocuments library_list(Library *library, Faults *faults, Kind kind) {
    StoredDocuments found;
    StoreError error;
    if (store_list(library->store, &faults->work->arena, KINDS[kind].plural, &found, &error))
        return found;
    refuse_for_store(faults, &error);
    return (StoredDocuments){0};
}

const StoredDocument *library_get(Library *library, Faults *faults, Kind kind, const char *id) {
    StoredDocuments found;
    StoreError error;
    if (!store_get(library->store, &faults->work->arena, KINDS[kind].plural, id, &found, &error))
        refuse_for_store(faults, &error);
    else if (found.count == 0)
        library_refuse_missing(faults, kind, id);
    else
        return found.items;
    return NULL;
}

// The job holds the document. NULL if there are faults.
static Document *compile(Faults *faults, Kind kind, const StoredDocument *source) {
    Work *work = faults->work;
    Document *document = document_new(kind, EDIT_MEMORY_LIMIT);
    if (!document)
        work_give_up(work, WORK_OUT_OF_MEMORY);
    work_defer(work, &work->arena, release_document, document);
    document->id = work_copy_text(work, &document->arena, source->id);
    document->compiled = KINDS[kind].compile(faults, &document->arena, source);
    return faults->count == 0 ? document : NULL;
}

static void check_delete(Edit *edit, const Catalog *catalog) {
    const char *id = edit->source->id;
    if (!library_get(edit->library, edit->faults, edit->kind, id))
        return;
    for (int i = 0; i < catalog->count; i++)
        if (kinds_uses(catalog->documents[i], edit->kind, id))
            faults_add(edit->faults, 409, NULL, "in_use", "the %s \"%s\" uses the %s \"%s\"",
                       KINDS[catalog->documents[i]->kind].singular, catalog->documents[i]->id,
                       KINDS[edit->kind].singular, id);
}

// The next catalog is whole before the commit, so nothing can fail between committing and publishing.
static void commit_and_publish(void *context) {
    Edit *edit = context;
    Library *library = edit->library;
    Work *work = edit->faults->work;
    edit->existed = catalog_find(library->catalog, edit->kind, edit->source->id);
    if (edit->compiled)
        kinds_check_references(edit->faults, library->catalog, edit->kind, edit->compiled->compiled);
    else
        check_delete(edit, library->catalog);
    if (edit->faults->count > 0)
        return;

    Catalog *next = catalog_copy(library->catalog);
    if (!next || (edit->compiled && !catalog_put(next, edit->compiled))) {
        catalog_release(next);
        work_give_up(work, WORK_OUT_OF_MEMORY);
    }
    if (!edit->compiled)
        catalog_remove(next, edit->kind, edit->source->id);
    StoreError error;
    if (!store_commit(library->store, edit->source, &error)) {
        catalog_release(next);
        refuse_for_store(edit->faults, &error);
        return;
    }
    next->revision = edit->source->revision;
    pthread_mutex_lock(&library->catalog_lock);
    Catalog *previous = library->catalog;
    library->catalog = next;
    pthread_mutex_unlock(&library->catalog_lock);
    catalog_release(previous);
}

bool library_edit(Library *library, Faults *faults, Kind kind, StoredDocument *source) {
    source->kind = KINDS[kind].plural;
    // Outside the lock, so that a long bake holds up no other edit.
    Edit edit = {library, faults, kind, source, source->body.data ? compile(faults, kind, source) : NULL,
                 false};
    if (faults->count > 0)
        return false;
    pthread_mutex_lock(&library->edit_lock);
    WorkOutcome outcome = work_run(faults->work, commit_and_publish, &edit);
    pthread_mutex_unlock(&library->edit_lock);
    if (outcome != WORK_DONE)
        work_give_up(faults->work, outcome);
    return edit.existed;
}

static void load_document(void *context) {
    Edit *load = context;
    const StoredDocument *source = library_get(load->library, load->faults, load->kind, load->source->id);
    Document *document = source ? compile(load->faults, load->kind, source) : NULL;
    if (document && !catalog_put(load->library->catalog, document))
        work_give_up(load->faults->work, WORK_OUT_OF_MEMORY);
}

// A document that does not load stops the start: serving without it would be a wrong answer in every game.
static bool load_kind(Library *library, Kind kind, StoreError *error) {
    Arena names = {.limit = EDIT_MEMORY_LIMIT};
    StoredDocuments listed;
    bool ok = store_list(library->store, &names, KINDS[kind].plural, &listed, error);
    for (int i = 0; ok && i < listed.count; i++) {
        Work work = {.arena = {.limit = EDIT_MEMORY_LIMIT}, .steps_left = EDIT_STEP_LIMIT};
        Faults faults = {.work = &work};
        Edit load = {.library = library, .faults = &faults, .kind = kind, .source = &listed.items[i]};
        ok = work_run(&work, load_document, &load) == WORK_DONE && faults.count == 0;
        const Fault *first = faults.listed.count > 0
                                 ? faults.listed.items
                                 : &(Fault){"", .detail = "it needs more memory or steps than there are"};
        if (!ok)
            snprintf(error->message, sizeof error->message,
                     "the %s \"%s\" does not load (if a newer Prowl stored it, edit or delete it with that "
                     "one): %s%s%s",
                     KINDS[kind].singular, load.source->id, first->pointer, *first->pointer ? ": " : "",
                     first->detail);
        arena_release(&work.arena);
    }
    arena_release(&names);
    return ok;
}

Library *library_open(Store *store, StoreError *error) {
    Library *library = malloc(sizeof *library);
    Catalog *catalog = catalog_copy(NULL);
    if (!library || !catalog) {
        snprintf(error->message, sizeof error->message, "out of memory");
        free(library);
        catalog_release(catalog);
        return NULL;
    }
    *library = (Library){.store = store, .catalog = catalog};
    pthread_mutex_init(&library->edit_lock, NULL);
    pthread_mutex_init(&library->catalog_lock, NULL);
    bool ok = store_revision(store, &catalog->revision, error);
    for (Kind kind = 0; ok && kind < KIND_COUNT; kind++)
        ok = load_kind(library, kind, error);
    if (ok)
        return library;
    library_close(library);
    return NULL;
}

void library_close(Library *library) {
    if (!library)
        return;
    catalog_release(library->catalog);
    pthread_mutex_destroy(&library->edit_lock);
    pthread_mutex_destroy(&library->catalog_lock);
    free(library);
}
