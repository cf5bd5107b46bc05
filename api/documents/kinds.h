// The kinds of document: their names, their limits, and how each is checked and compiled.
#pragma once

#include "api/faults.h"
#include "db/store.h"
#include "service/catalog.h"

// Returns the compiled form, in `arena`. It is of no use if there are faults.
typedef const void *Compiler(Faults *faults, Arena *arena, const StoredDocument *source);

Compiler map_compile, path_compile, monster_compile, encounter_compile;

typedef struct {
    const char *plural; // in URLs and in the store
    const char *singular;
    const char *unknown_code;
    size_t max_bytes;
    Compiler *compile;
} KindInfo;

extern const KindInfo KINDS[KIND_COUNT];

// The compiled document; or NULL, with a 422 that names the nearest one.
const void *kinds_require(Faults *faults, const Place *place, const Catalog *catalog, Kind kind,
                          const char *id);

// Adds a fault for each document that this one names and the catalog lacks.
void kinds_check_references(Faults *faults, const Catalog *catalog, Kind kind, const void *compiled);

bool kinds_uses(const Document *user, Kind kind, const char *id);

bool kinds_allows_id(const char *id);
