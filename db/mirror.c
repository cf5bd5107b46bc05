// Writes a replica's rows. It keeps each document's current revision alone, as its source numbered it.
//
// Rows wait in a temporary table until the copy is whole, so that their bodies need not be held in memory.
#include "db/handle.h"

#define COLUMNS "kind, id, revision, time, format, parameters, body"
#define IS_STAGED " WHERE (kind, id) IN (SELECT kind, id FROM staged);"

bool store_begin_mirror(Store *store, StoreError *error) {
    bool ok = handle_lock(store, error) &&
              handle_run(store->db,
                         "CREATE TEMP TABLE IF NOT EXISTS staged (" COLUMNS "); DELETE FROM staged", error);
    pthread_mutex_unlock(&store->lock);
    return ok;
}

static bool bind_text(sqlite3_stmt *statement, int place, const char *text) {
    return sqlite3_bind_text(statement, place, text, -1, SQLITE_STATIC) == SQLITE_OK;
}

static bool insert_row(sqlite3 *db, const StoredDocument *row, StoreError *error) {
    sqlite3_stmt *insert = NULL;
    bool ok = (sqlite3_prepare_v2(db, "INSERT INTO staged VALUES (?, ?, ?, ?, ?, ?, ?)", -1, &insert, NULL) ==
                   SQLITE_OK &&
               bind_text(insert, 1, row->kind) && bind_text(insert, 2, row->id) &&
               sqlite3_bind_int64(insert, 3, row->revision) == SQLITE_OK && bind_text(insert, 4, row->time) &&
               bind_text(insert, 5, row->format) && bind_text(insert, 6, row->parameters) &&
               sqlite3_bind_blob64(insert, 7, row->body.data, row->body.size, SQLITE_STATIC) == SQLITE_OK &&
               sqlite3_step(insert) == SQLITE_DONE) ||
              handle_fail(db, error);
    sqlite3_finalize(insert);
    return ok;
}

bool store_stage(Store *store, const StoredDocument *row, StoreError *error) {
    bool ok = handle_lock(store, error) && insert_row(store->db, row, error);
    pthread_mutex_unlock(&store->lock);
    return ok;
}

bool store_mirror(Store *store, const StoreMark *mark, StoreError *error) {
    char sql[512 + 2 * sizeof mark->id];
    sqlite3_snprintf(sizeof sql, sql,
                     "BEGIN IMMEDIATE; DELETE FROM documents" IS_STAGED "DELETE FROM revisions" IS_STAGED
                     "INSERT INTO revisions (" COLUMNS
                     ") SELECT * FROM staged WHERE length(body) IS NOT NULL;"
                     "DELETE FROM staged; UPDATE store SET id = %Q, revision = %lld",
                     mark->id, (long long)mark->revision);
    bool written = handle_lock(store, error) && handle_run(store->db, sql, error);
    bool ok = handle_finish(store->db, written, error);
    pthread_mutex_unlock(&store->lock);
    return ok;
}
