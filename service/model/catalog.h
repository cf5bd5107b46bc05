// Every document in compiled form, shared by reference counts. A published catalog never changes: an edit
// makes a new catalog, which shares all unchanged documents with the old catalog (copy on write).
#pragma once

#include "service/base/work.h"

#include <stdatomic.h>
#include <stdint.h>

typedef enum { KIND_MAP, KIND_PATH, KIND_MONSTER, KIND_ENCOUNTER, KIND_COUNT } Kind;

typedef struct {
    atomic_int ref_count;
    Arena arena; // holds `id` and `compiled`
    Kind kind;
    const char *id;
    int64_t revision;
    const void *compiled; // a Map, Path, Monster or Encounter
} Document;

typedef struct {
    atomic_int ref_count;
    int64_t revision;
    Document **documents; // sorted by kind, then id
    int count, capacity;
} Catalog;

// `work` holds the only reference, and releases it when the request ends.
Document *document_new(Work *work, Kind kind, const char *id);

// Drops one reference. `subject` is a Document, so that work_defer can take this function.
void document_release(void *subject);

// Returns an empty catalog with one reference; NULL if the system has no memory.
Catalog *catalog_new(int64_t revision);

// Hands the caller's reference to `work`. If the catalog is NULL, the work is aborted for lack of memory.
Catalog *catalog_hold(Work *work, Catalog *catalog);
void catalog_release(Catalog *catalog);

// Adds or replaces a document, and takes a reference to it. The catalog must not be published yet.
void catalog_put(Work *work, Catalog *catalog, Document *document);

// Both return NULL if there is no such document.
Document *catalog_document(const Catalog *catalog, Kind kind, const char *id);
const void *catalog_find(const Catalog *catalog, Kind kind, const char *id); // returns the compiled form
