// Documents as bytes in SQLite, with every revision. Any thread may call it.
#pragma once

#include "service/base/arena.h"
#include "service/base/bytes.h"

#include <stdint.h>

typedef struct Store Store;

typedef struct {
    char message[512];
} StoreError;

typedef struct {
    const char *kind, *id;
    int64_t revision;
    const char *time;
    const char *format, *parameters; // of an uploaded file, else NULL
    Bytes body;
} StoredDocument;

typedef struct {
    StoredDocument *items;
    int count;
} StoredDocuments;

// Creates or upgrades the database. NULL if it is not ours, is from a newer Prowl, or is in use.
Store *store_open(const char *path, StoreError *error);
void store_close(Store *store);

// The rest return false and fill `error` if the database fails. Results live in `arena`.

bool store_revision(Store *store, int64_t *revision, StoreError *error);

// In order of id, without their bodies.
bool store_list(Store *store, Arena *arena, const char *kind, StoredDocuments *found, StoreError *error);

// One or none.
bool store_get(Store *store, Arena *arena, const char *kind, const char *id, StoredDocuments *found,
               StoreError *error);

// Gives the edit the next revision, and returns once it is on disk. An edit with no body deletes.
bool store_commit(Store *store, StoredDocument *edit, StoreError *error);
