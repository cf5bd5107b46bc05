// The repository keeps the store and the in-memory catalog in step. An edit is drafted as a new catalog (copy
// on write), committed to the store, then published by swapping a pointer.
#pragma once

#include "api/editing/draft.h"

typedef struct Repository Repository;

typedef enum {
    LOAD_NOTHING, // the catalog stays empty; only the store is read
    LOAD_DOCUMENTS,
    LOAD_FOR_GAMES, // and an edit of a map builds its routing index
} LoadMode;

// Maps are baked on up to `threads` threads. Returns NULL, with `error` filled in, if the store fails or a
// document does not load.
Repository *repository_open(Store *store, LoadMode mode, int threads, StoreError *error);
void repository_close(Repository *repository);

Store *repository_store(Repository *repository);

// Returns the current catalog, held until the job's arena is released. It never waits for an edit.
const Catalog *repository_catalog(Repository *repository, Work *work);

// Returns a number that changes with each new catalog and each start. Unlike the revision, it does not go
// back when a backup is restored.
int64_t repository_catalog_version(const Repository *repository);

// Frees the maps' routing indexes.
void repository_drop_indexes(Repository *repository);

// For a replica: commits the store's staged rows and publishes `next`, or else adds a fault.
void repository_commit_staged(Repository *repository, Faults *faults, const StoreState *state, Catalog *next);

// Drafts, commits and publishes the edit, which may take long. Nothing is committed if there are faults or it
// is a dry run. Otherwise `edit->revision` is the new revision.
void repository_edit(Repository *repository, Faults *faults, Edit *edit);
