#include "service/catalog.h"

#include <stdlib.h>
#include <string.h>

Document *document_new(Kind kind, size_t memory_limit) {
    Document *document = malloc(sizeof *document);
    if (document)
        *document = (Document){.users = 1, .arena = {.limit = memory_limit}, .kind = kind};
    return document;
}

void document_release(Document *document) {
    if (!document || --document->users > 0)
        return;
    arena_release(&document->arena);
    free(document);
}

Catalog *catalog_copy(const Catalog *original) {
    int count = original ? original->count : 0;
    Catalog *copy = malloc(sizeof *copy);
    Document **documents = calloc((size_t)count + 1, sizeof(Document *));
    if (!copy || !documents) {
        free(copy);
        free(documents);
        return NULL;
    }
    *copy = (Catalog){1, original ? original->revision : 0, documents, count, count + 1};
    for (int i = 0; i < count; i++) {
        documents[i] = original->documents[i];
        documents[i]->users++;
    }
    return copy;
}

void catalog_release(Catalog *catalog) {
    if (!catalog || --catalog->users > 0)
        return;
    for (int i = 0; i < catalog->count; i++)
        document_release(catalog->documents[i]);
    free(catalog->documents);
    free(catalog);
}

// Whether the document is there; `index` is where it is or would go.
static bool search(const Catalog *catalog, Kind kind, const char *id, int *index) {
    int low = 0, high = catalog->count;
    while (low < high) {
        *index = low + (high - low) / 2;
        const Document *document = catalog->documents[*index];
        int order = kind != document->kind ? (int)kind - (int)document->kind : strcmp(id, document->id);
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

bool catalog_put(Catalog *catalog, Document *document) {
    if (catalog->count == catalog->capacity) {
        Document **larger = realloc(catalog->documents, 2 * (size_t)catalog->capacity * sizeof(Document *));
        if (!larger)
            return false;
        catalog->documents = larger;
        catalog->capacity *= 2;
    }
    document->users++;
    int index;
    if (search(catalog, document->kind, document->id, &index))
        document_release(catalog->documents[index]);
    else
        memmove(&catalog->documents[index + 1], &catalog->documents[index],
                (size_t)(catalog->count++ - index) * sizeof(Document *));
    catalog->documents[index] = document;
    return true;
}

void catalog_remove(Catalog *catalog, Kind kind, const char *id) {
    int index;
    if (!search(catalog, kind, id, &index))
        return;
    document_release(catalog->documents[index]);
    memmove(&catalog->documents[index], &catalog->documents[index + 1],
            (size_t)(--catalog->count - index) * sizeof(Document *));
}

const void *catalog_find(const Catalog *catalog, Kind kind, const char *id) {
    int index;
    return search(catalog, kind, id, &index) ? catalog->documents[index]->compiled : NULL;
}
