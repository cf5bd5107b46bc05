// Keeps the store and the catalog in step: an edit is checked, compiled, committed, then published.
#pragma once

#include "api/documents/kinds.h"

typedef struct Library Library;

// Compiles every stored document. NULL, with `error` filled, if the store fails.
Library *library_open(Store *store, StoreError *error);
void library_close(Library *library);

// The current catalog, held until the job's arena is released. It never waits for an edit.
const Catalog *library_catalog(Library *library, Work *work);

// The rest may take long, and report what goes wrong in `faults`.

StoredDocuments library_list(Library *library, Faults *faults, Kind kind);

// NULL if there is a fault, such as that there is no such document.
const StoredDocument *library_get(Library *library, Faults *faults, Kind kind, const char *id);

// Gives the edit its revision; one with no body deletes. Returns whether the document existed before.
bool library_edit(Library *library, Faults *faults, Kind kind, StoredDocument *edit);

void library_refuse_missing(Faults *faults, Kind kind, const char *id);
