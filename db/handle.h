// What the files of the store share: the connection, and how its failures are told.
#pragma once

#include "db/store.h"

#include <pthread.h>
#include <sqlite3.h>

struct Store {
    sqlite3 *db;
    int file; // a descriptor that holds the owner's lock, or -1
    bool is_replica;
    pthread_mutex_t lock;
};

// Each of these two fills `error`, and returns false.
__attribute__((format(printf, 2, 3))) bool handle_refuse(StoreError *error, const char *format, ...);
bool handle_fail(sqlite3 *db, StoreError *error); // from SQLite's last failure

bool handle_run(sqlite3 *db, const char *sql, StoreError *error);

// For a query that gives one number.
bool handle_read_number(sqlite3 *db, const char *sql, int64_t *number, StoreError *error);

// Takes the store's lock, even if it fails. A rollback needs memory, so one that failed is tried again here.
bool handle_lock(Store *store, StoreError *error);

// Commits if `ok`, and else rolls back. Returns whether it committed.
bool handle_finish(sqlite3 *db, bool ok, StoreError *error);
