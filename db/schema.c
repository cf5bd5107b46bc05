#include "db/schema.h"

#include "db/embedded.h"

#include <stdio.h>
#include <string.h>

enum { APPLICATION_ID = 0x5052574c }; // "PRWL"

bool schema_fail(sqlite3 *db, StoreError *error) {
    snprintf(error->message, sizeof error->message, "%s", sqlite3_errmsg(db));
    return false;
}

bool schema_read_number(sqlite3 *db, const char *sql, int64_t *number, StoreError *error) {
    sqlite3_stmt *query = NULL;
    bool ok =
        (sqlite3_prepare_v2(db, sql, -1, &query, NULL) == SQLITE_OK && sqlite3_step(query) == SQLITE_ROW) ||
        schema_fail(db, error);
    *number = ok ? sqlite3_column_int64(query, 0) : 0;
    sqlite3_finalize(query);
    return ok;
}

static bool run(sqlite3 *db, const char *sql, StoreError *error) {
    return sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK || schema_fail(db, error);
}

static bool migrate(sqlite3 *db, StoreError *error) {
    int64_t application, version, tables;
    if (!schema_read_number(db, "PRAGMA application_id", &application, error) ||
        !schema_read_number(db, "PRAGMA user_version", &version, error) ||
        !schema_read_number(db, "SELECT count(*) FROM sqlite_schema", &tables, error))
        return false;
    bool is_blank = application == 0 && version == 0 && tables == 0;
    if (!is_blank && (application != APPLICATION_ID || version < 1)) {
        snprintf(error->message, sizeof error->message, "it is not a Prowl database");
        return false;
    }
    int latest = 0;
    while (MIGRATIONS[latest].name)
        latest++;
    if (version > latest) {
        snprintf(error->message, sizeof error->message,
                 "a newer Prowl wrote it (format %lld; this one reads up to %d)", (long long)version, latest);
        return false;
    }
    for (; version < latest; version++) {
        char marks[96];
        snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
                 (int)version + 1);
        if (!run(db, MIGRATIONS[version].text, error) || !run(db, marks, error))
            return false;
    }
    return true;
}

// History outlives a delete, so a preset never lands on a user's document or comes back once deleted.
static bool add_new_presets(sqlite3 *db, StoreError *error) {
    static const char SQL[] = "INSERT INTO revisions (kind, id, revision, body) "
                              "SELECT ?1, ?2, revision + 1, ?3 FROM store "
                              "WHERE NOT EXISTS (SELECT 1 FROM revisions WHERE kind = ?1 AND id = ?2)";
    sqlite3_stmt *insert = NULL;
    bool ok = sqlite3_prepare_v2(db, SQL, -1, &insert, NULL) == SQLITE_OK;
    for (const EmbeddedFile *preset = PRESETS; ok && preset->name; preset++) {
        sqlite3_reset(insert);
        sqlite3_bind_text(insert, 1, preset->folder, -1, SQLITE_STATIC);
        sqlite3_bind_text(insert, 2, preset->name, -1, SQLITE_STATIC);
        sqlite3_bind_blob64(insert, 3, preset->text, strlen(preset->text), SQLITE_STATIC);
        ok = sqlite3_step(insert) == SQLITE_DONE;
    }
    if (!ok)
        schema_fail(db, error);
    sqlite3_finalize(insert);
    return ok;
}

bool schema_prepare(sqlite3 *db, StoreError *error) {
    // The rollback journal, not WAL: writes are rare, and a plain copy of an idle file is then complete.
    if (!run(db, "PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA; BEGIN IMMEDIATE", error))
        return false;
    if (migrate(db, error) && add_new_presets(db, error) && run(db, "COMMIT", error))
        return true;
    sqlite3_exec(db, "ROLLBACK", NULL, NULL, NULL);
    return false;
}
