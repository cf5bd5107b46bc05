#include "service/model/catalog.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

void document_release(void *subject) {
    Document *document = subject;
    if (--document->ref_count > 0)
        return;
    arena_release(&document->arena);
    free(document);
}

Document *document_new(Work *work, Kind kind, const char *id) {
    Document *document = malloc(sizeof *document);
    if (!document)
        work_abort(work, WORK_OUT_OF_MEMORY);
    *document = (Document){.ref_count = 1, .arena = {.limit = work->arena.limit}, .kind = kind};
    work_defer(work, &work->arena, document_release, document);
    document->id = work_copy_text(work, &document->arena, id);
    return document;
}

Catalog *catalog_new(int64_t revision) {
    Catalog *catalog = malloc(sizeof *catalog);
    Document **documents = calloc(FIRST_CAPACITY, sizeof(Document *));
    if (!catalog || !documents) {
        free(catalog);
        free(documents);
        return NULL;
    }
    *catalog = (Catalog){1, revision, documents, 0, FIRST_CAPACITY};
    return catalog;
}

static void release_held(void *catalog) {
    catalog_release(catalog);
}

Catalog *catalog_hold(Work *work, Catalog *catalog) {
    if (!catalog)
        work_abort(work, WORK_OUT_OF_MEMORY);
    work_defer(work, &work->arena, release_held, catalog);
    return catalog;
}

void catalog_release(Catalog *catalog) {
    if (!catalog || --catalog->ref_count > 0)
        return;
    for (int i = 0; i < catalog->count; i++)
        document_release(catalog->documents[i]);
    free(catalog->documents);
    free(catalog);
}

static int compare_with(Kind kind, const char *id, const Document *document) {
    return kind != document->kind ? (int)kind - (int)document->kind : strcmp(id, document->id);
}

// A binary search. Returns whether the document is there, and sets `index` to where it is or would go.
static bool search(const Catalog *catalog, Kind kind, const char *id, int *index) {
    int low = 0, high = catalog->count;
    while (low < high) {
        *index = low + (high - low) / 2;
        int order = compare_with(kind, id, catalog->documents[*index]);
        if (order == 0)
            return true;
        if (order < 0)
            high = *index;
        else
            low = *index + 1;
    }
    *index = low;
    return false;
}

void catalog_put(Work *work, Catalog *catalog, Document *document) {
    if (catalog->count == catalog->capacity) {
        Document **larger = realloc(catalog->documents, 2 * (size_t)catalog->capacity * sizeof(Document *));
        if (!larger)
            work_abort(work, WORK_OUT_OF_MEMORY);
        catalog->documents = larger;
        catalog->capacity *= 2;
    }
    document->ref_count++;
    int index = catalog->count;
    // Each edit fills a new catalog in order.
    bool is_last =
        index == 0 || compare_with(document->kind, document->id, catalog->documents[index - 1]) > 0;
    if (!is_last && search(catalog, document->kind, document->id, &index))
        document_release(catalog->documents[index]);
    else
        memmove(&catalog->documents[index + 1], &catalog->documents[index],
                (size_t)(catalog->count++ - index) * sizeof(Document *));
    catalog->documents[index] = document;
}

Document *catalog_document(const Catalog *catalog, Kind kind, const char *id) {
    int index;
    return search(catalog, kind, id, &index) ? catalog->documents[index] : NULL;
}

const void *catalog_find(const Catalog *catalog, Kind kind, const char *id) {
    const Document *document = catalog_document(catalog, kind, id);
    return document ? document->compiled : NULL;
}
