// Compiles every stored document, at start-up.
#pragma once

#include "db/store.h"
#include "service/model/catalog.h"

// Fills an empty catalog with the documents as of its revision, baking maps on up to `threads` threads.
// Returns false, with `error` filled in, if any document does not load: serving without it would give games
// wrong answers.
bool catalog_load(Catalog *catalog, Store *store, int threads, StoreError *error);
