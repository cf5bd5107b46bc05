// Every document in compiled form. Once shared, a catalog never changes: an edit makes a new one, which
// shares all the other documents with the old.
#pragma once

#include "service/base/arena.h"

#include <stdatomic.h>
#include <stdint.h>

typedef enum { KIND_MAP, KIND_PATH, KIND_MONSTER, KIND_ENCOUNTER, KIND_COUNT } Kind;

typedef struct {
    atomic_int users;
    Arena arena; // holds `id` and `compiled`
    Kind kind;
    const char *id;
    const void *compiled; // a Map, Path, Monster or Encounter
} Document;

typedef struct {
    atomic_int users;
    int64_t revision;
    Document **documents; // sorted by kind, then id
    int count, capacity;
} Catalog;

// Each of these returns one reference, or NULL if the system has no memory.
Document *document_new(Kind kind, size_t memory_limit);
Catalog *catalog_copy(const Catalog *original); // of NULL, an empty one

void document_release(Document *document);
void catalog_release(Catalog *catalog);

// For a catalog that is not shared yet. `catalog_put` adds a reference; false if the system has no memory.
bool catalog_put(Catalog *catalog, Document *document);
void catalog_remove(Catalog *catalog, Kind kind, const char *id);

// The compiled form, or NULL.
const void *catalog_find(const Catalog *catalog, Kind kind, const char *id);
