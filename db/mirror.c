// Writes a replica's rows. It keeps each document's current revision alone, as its source numbered it.
#include "db/handle.h"

enum { FORGET_DOCUMENT, FORGET_REVISION, INSERT, STATEMENT_COUNT };

static const char *const STATEMENTS[] = {
    [FORGET_DOCUMENT] = "DELETE FROM documents WHERE kind = ?1 AND id = ?2",
    [FORGET_REVISION] = "DELETE FROM revisions WHERE kind = ?1 AND id = ?2",
    [INSERT] = ("INSERT INTO revisions (kind, id, revision, time, format, parameters, body) "
                "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)")};

static bool bind_text(sqlite3_stmt *statement, int place, const char *text) {
    return sqlite3_bind_text(statement, place, text, -1, SQLITE_STATIC) == SQLITE_OK;
}

static bool run_for(sqlite3_stmt *statement, const StoredDocument *row) {
    return sqlite3_reset(statement) == SQLITE_OK && bind_text(statement, 1, row->kind) &&
           bind_text(statement, 2, row->id) && sqlite3_step(statement) == SQLITE_DONE;
}

static bool insert(sqlite3_stmt *statement, const StoredDocument *row) {
    return sqlite3_reset(statement) == SQLITE_OK &&
           sqlite3_bind_int64(statement, 3, row->revision) == SQLITE_OK &&
           bind_text(statement, 4, row->time) && bind_text(statement, 5, row->format) &&
           bind_text(statement, 6, row->parameters) &&
           sqlite3_bind_blob64(statement, 7, row->body.data, row->body.size, SQLITE_STATIC) == SQLITE_OK &&
           run_for(statement, row);
}

static bool replace_rows(sqlite3 *db, StoredDocuments rows, StoreError *error) {
    sqlite3_stmt *statements[STATEMENT_COUNT] = {0};
    bool ok = true;
    for (int i = 0; ok && i < STATEMENT_COUNT; i++)
        ok = sqlite3_prepare_v2(db, STATEMENTS[i], -1, &statements[i], NULL) == SQLITE_OK;
    for (int i = 0; ok && i < rows.count; i++)
        ok = run_for(statements[FORGET_DOCUMENT], &rows.items[i]) &&
             run_for(statements[FORGET_REVISION], &rows.items[i]) &&
             (rows.items[i].deleted || insert(statements[INSERT], &rows.items[i]));
    if (!ok)
        handle_fail(db, error);
    for (int i = 0; i < STATEMENT_COUNT; i++)
        sqlite3_finalize(statements[i]);
    return ok;
}

bool store_mirror(Store *store, const StoreMark *mark, StoredDocuments rows, StoreError *error) {
    char sql[128 + 2 * sizeof mark->id];
    sqlite3_snprintf(sizeof sql, sql, "UPDATE store SET id = %Q, revision = %lld", mark->id,
                     (long long)mark->revision);
    bool written = handle_lock(store, error) && handle_run(store->db, "BEGIN IMMEDIATE", error) &&
                   replace_rows(store->db, rows, error) && handle_run(store->db, sql, error);
    bool ok = handle_finish(store->db, written, error);
    pthread_mutex_unlock(&store->lock);
    return ok;
}
