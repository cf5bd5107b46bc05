// Reads and writes a store's rows.
#include "db/handle.h"

#include <errno.h>

#define COLUMNS "SELECT kind, id, revision, time, format, parameters, length(body) IS NULL, "
#define CURRENT " FROM documents JOIN revisions USING (kind, id, revision) WHERE kind = :kind "
#define REVISION "SELECT revision FROM store"

bool store_mark(Store *store, StoreMark *mark, StoreError *error) {
    sqlite3_stmt *select = NULL;
    bool ok =
        handle_lock(store, error) &&
        ((sqlite3_prepare_v2(store->db, "SELECT id, revision FROM store", -1, &select, NULL) == SQLITE_OK &&
          sqlite3_step(select) == SQLITE_ROW && sqlite3_column_text(select, 0)) ||
         handle_fail(store->db, error));
    *mark = (StoreMark){.revision = ok ? sqlite3_column_int64(select, 1) : 0};
    if (ok)
        sqlite3_snprintf(sizeof mark->id, mark->id, "%s", sqlite3_column_text(select, 0));
    sqlite3_finalize(select);
    pthread_mutex_unlock(&store->lock);
    return ok;
}

// The copy ends with a NUL. It is NULL for an SQL NULL, and also when `ok` is cleared for want of memory.
static Bytes copy_column(sqlite3_stmt *row, int column, Arena *arena, bool *ok) {
    if (sqlite3_column_type(row, column) == SQLITE_NULL)
        return (Bytes){0};
    const void *source = sqlite3_column_blob(row, column);
    size_t size = (size_t)sqlite3_column_bytes(row, column);
    char *copy = source || size == 0 ? arena_alloc(arena, size + 1) : NULL;
    if (!copy) {
        *ok = false;
        return (Bytes){0};
    }
    if (size > 0)
        memcpy(copy, source, size);
    copy[size] = '\0';
    return (Bytes){copy, size};
}

// The list doubles whenever its count is a power of two.
static bool make_room(Arena *arena, StoredDocuments *found) {
    size_t count = (size_t)found->count;
    if (count & (count - 1))
        return true;
    StoredDocument *larger = arena_alloc(arena, (count ? 2 * count : 1) * sizeof *larger);
    if (larger && count > 0)
        memcpy(larger, found->items, count * sizeof *larger);
    found->items = larger;
    return larger;
}

static bool copy_row(sqlite3_stmt *row, Arena *arena, StoredDocuments *found) {
    bool ok = make_room(arena, found);
    if (ok)
        found->items[found->count++] = (StoredDocument){.kind = copy_column(row, 0, arena, &ok).data,
                                                        .id = copy_column(row, 1, arena, &ok).data,
                                                        .revision = sqlite3_column_int64(row, 2),
                                                        .time = copy_column(row, 3, arena, &ok).data,
                                                        .format = copy_column(row, 4, arena, &ok).data,
                                                        .parameters = copy_column(row, 5, arena, &ok).data,
                                                        .deleted = sqlite3_column_int(row, 6),
                                                        .body = copy_column(row, 7, arena, &ok)};
    return ok;
}

// Binding a name that the statement lacks does nothing.
static void bind_query(sqlite3_stmt *select, StoreQuery query) {
    sqlite3_bind_text(select, sqlite3_bind_parameter_index(select, ":kind"), query.kind, -1, SQLITE_STATIC);
    sqlite3_bind_text(select, sqlite3_bind_parameter_index(select, ":id"), query.id ? query.id : "", -1,
                      SQLITE_STATIC);
    sqlite3_bind_int64(select, sqlite3_bind_parameter_index(select, ":revision"), query.revision);
    sqlite3_bind_int(select, sqlite3_bind_parameter_index(select, ":limit"), query.limit ? query.limit : -1);
}

static bool select_documents(Store *store, Arena *arena, const char *sql, StoreQuery query,
                             StoredDocuments *found, StoreError *error) {
    *found = (StoredDocuments){0};
    sqlite3_stmt *select = NULL;
    int result =
        handle_lock(store, error) ? sqlite3_prepare_v2(store->db, sql, -1, &select, NULL) : SQLITE_ERROR;
    if (result == SQLITE_OK) {
        bind_query(select, query);
        do
            result = sqlite3_step(select);
        while (result == SQLITE_ROW && copy_row(select, arena, found));
    }
    bool ok = result == SQLITE_DONE || (result == SQLITE_ROW ? handle_refuse(error, "%s", strerror(ENOMEM))
                                                             : handle_fail(store->db, error));
    sqlite3_finalize(select);
    pthread_mutex_unlock(&store->lock);
    return ok;
}

bool store_list(Store *store, Arena *arena, StoreQuery query, StoredDocuments *found, StoreError *error) {
    static const char SQL[] = COLUMNS "NULL" CURRENT "AND id > :id ORDER BY id LIMIT :limit";
    return select_documents(store, arena, SQL, query, found, error);
}

bool store_list_as_of(Store *store, Arena *arena, StoreQuery query, StoredDocuments *found,
                      StoreError *error) {
    static const char SQL[] =
        COLUMNS "NULL FROM (SELECT kind, id, max(revision) AS revision FROM revisions"
                "           WHERE kind = :kind AND revision <= :revision GROUP BY id)"
                "JOIN revisions USING (kind, id, revision) WHERE length(body) IS NOT NULL ORDER BY id";
    return select_documents(store, arena, SQL, query, found, error);
}

bool store_history(Store *store, Arena *arena, StoreQuery query, StoredDocuments *found, StoreError *error) {
    static const char SQL[] = COLUMNS "NULL FROM revisions WHERE kind = :kind AND id = :id "
                                      "AND revision < :revision ORDER BY revision DESC LIMIT :limit";
    return select_documents(store, arena, SQL, query, found, error);
}

bool store_get(Store *store, Arena *arena, StoreQuery query, StoredDocuments *found, StoreError *error) {
    static const char OLD[] =
        COLUMNS "body FROM revisions WHERE kind = :kind AND id = :id AND revision = :revision";
    return select_documents(store, arena, query.revision ? OLD : COLUMNS "body" CURRENT "AND id = :id", query,
                            found, error);
}

static bool insert_revisions(sqlite3 *db, StoredDocuments edits, int64_t revision, StoreError *error) {
    static const char SQL[] =
        "INSERT INTO revisions (kind, id, revision, format, parameters, body) VALUES (?, ?, ?, ?, ?, ?)";
    sqlite3_stmt *insert = NULL;
    bool ok = sqlite3_prepare_v2(db, SQL, -1, &insert, NULL) == SQLITE_OK;
    for (const StoredDocument *edit = edits.items; ok && edit < edits.items + edits.count; edit++)
        ok = sqlite3_reset(insert) == SQLITE_OK &&
             sqlite3_bind_text(insert, 1, edit->kind, -1, SQLITE_STATIC) == SQLITE_OK &&
             sqlite3_bind_text(insert, 2, edit->id, -1, SQLITE_STATIC) == SQLITE_OK &&
             sqlite3_bind_int64(insert, 3, revision) == SQLITE_OK &&
             sqlite3_bind_text(insert, 4, edit->format, -1, SQLITE_STATIC) == SQLITE_OK &&
             sqlite3_bind_text(insert, 5, edit->parameters, -1, SQLITE_STATIC) == SQLITE_OK &&
             sqlite3_bind_blob64(insert, 6, edit->body.data, edit->body.size, SQLITE_STATIC) == SQLITE_OK &&
             sqlite3_step(insert) == SQLITE_DONE;
    if (!ok)
        handle_fail(db, error);
    sqlite3_finalize(insert);
    return ok;
}

// A commit can fail after its last step, when the folder is synced. The edit is in the store all the same.
static bool has_landed(sqlite3 *db, int64_t revision) {
    int64_t current;
    return sqlite3_get_autocommit(db) && handle_read_number(db, REVISION, &current, &(StoreError){0}) &&
           current == revision;
}

bool store_commit(Store *store, StoredDocuments edits, int64_t *revision, StoreError *error) {
    sqlite3 *db = store->db;
    bool written = handle_lock(store, error) && handle_run(db, "BEGIN IMMEDIATE", error) &&
                   handle_read_number(db, REVISION, revision, error) &&
                   insert_revisions(db, edits, ++*revision, error);
    bool ok = handle_finish(db, written, error) || (written && has_landed(db, *revision));
    pthread_mutex_unlock(&store->lock);
    return ok;
}
