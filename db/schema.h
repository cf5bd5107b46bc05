// Brings a database up to this build: its tables and its presets.
#pragma once

#include "db/store.h"

#include <sqlite3.h>

// A file that it refuses is left as it was.
bool schema_prepare(sqlite3 *db, StoreError *error);

// Copies SQLite's last message into `error`, and returns false.
bool schema_fail(sqlite3 *db, StoreError *error);

// For a query that gives one number.
bool schema_read_number(sqlite3 *db, const char *sql, int64_t *number, StoreError *error);
