#include "db/store.h"

#include "db/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { BUSY_MILLISECONDS = 5000 };

#define COLUMNS "SELECT kind, id, revision, time, format, parameters, "
#define CURRENT " FROM documents JOIN revisions USING (kind, id, revision) WHERE kind = ?1 "

struct Store {
    sqlite3 *db;
    int owner_lock; // a descriptor of the file, or -1
    pthread_mutex_t lock;
};

static bool fail(StoreError *error, const char *message) {
    snprintf(error->message, sizeof error->message, "%s", message);
    return false;
}

// This lock is apart from SQLite's own, so other programs can still read the file.
static bool take_ownership(Store *store, StoreError *error) {
    const char *path = sqlite3_db_filename(store->db, "main");
    if (!path || !*path)
        return true; // it is in memory
    store->owner_lock = open(path, O_RDONLY | O_CLOEXEC);
    if (store->owner_lock >= 0 && flock(store->owner_lock, LOCK_EX | LOCK_NB) == 0)
        return true;
    return fail(error, errno == EWOULDBLOCK ? "another prowl process is using it" : strerror(errno));
}

Store *store_open(const char *path, StoreError *error) {
    Store *store = malloc(sizeof *store);
    if (!store) {
        fail(error, strerror(ENOMEM));
        return NULL;
    }
    *store = (Store){.owner_lock = -1};
    pthread_mutex_init(&store->lock, NULL);
    if (sqlite3_open(path, &store->db) != SQLITE_OK) {
        int cause = sqlite3_system_errno(store->db);
        fail(error, cause ? strerror(cause) : sqlite3_errmsg(store->db));
    } else {
        sqlite3_busy_timeout(store->db, BUSY_MILLISECONDS);
        if (take_ownership(store, error) && schema_prepare(store->db, error))
            return store;
    }
    store_close(store);
    return NULL;
}

void store_close(Store *store) {
    if (!store)
        return;
    sqlite3_close(store->db);
    // Not before: closing any descriptor of the file drops SQLite's locks on it.
    if (store->owner_lock >= 0)
        close(store->owner_lock);
    pthread_mutex_destroy(&store->lock);
    free(store);
}

bool store_revision(Store *store, int64_t *revision, StoreError *error) {
    pthread_mutex_lock(&store->lock);
    bool ok = schema_read_number(store->db, "SELECT revision FROM store", revision, error);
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

// Each row ends with the count of all the rows.
static bool copy_row(sqlite3_stmt *row, Arena *arena, StoredDocuments *found) {
    if (!found->items)
        found->items = arena_alloc(arena, (size_t)sqlite3_column_int64(row, 7) * sizeof(StoredDocument));
    bool ok = found->items;
    if (ok)
        found->items[found->count++] = (StoredDocument){.kind = copy_column(row, 0, arena, &ok).data,
                                                        .id = copy_column(row, 1, arena, &ok).data,
                                                        .revision = sqlite3_column_int64(row, 2),
                                                        .time = copy_column(row, 3, arena, &ok).data,
                                                        .format = copy_column(row, 4, arena, &ok).data,
                                                        .parameters = copy_column(row, 5, arena, &ok).data,
                                                        .body = copy_column(row, 6, arena, &ok)};
    return ok;
}

static bool select_documents(Store *store, Arena *arena, const char *sql, const char *kind, const char *id,
                             StoredDocuments *found, StoreError *error) {
    *found = (StoredDocuments){0};
    pthread_mutex_lock(&store->lock);
    sqlite3_stmt *query = NULL;
    int result = sqlite3_prepare_v2(store->db, sql, -1, &query, NULL);
    if (result == SQLITE_OK) {
        sqlite3_bind_text(query, 1, kind, -1, SQLITE_STATIC);
        if (id)
            sqlite3_bind_text(query, 2, id, -1, SQLITE_STATIC);
        do
            result = sqlite3_step(query);
        while (result == SQLITE_ROW && copy_row(query, arena, found));
    }
    bool ok = result == SQLITE_DONE ||
              (result == SQLITE_ROW ? fail(error, strerror(ENOMEM)) : schema_fail(store->db, error));
    sqlite3_finalize(query);
    pthread_mutex_unlock(&store->lock);
    return ok;
}

bool store_list(Store *store, Arena *arena, const char *kind, StoredDocuments *found, StoreError *error) {
    return select_documents(store, arena, COLUMNS "NULL, count(*) OVER ()" CURRENT "ORDER BY id", kind, NULL,
                            found, error);
}

bool store_get(Store *store, Arena *arena, const char *kind, const char *id, StoredDocuments *found,
               StoreError *error) {
    return select_documents(store, arena, COLUMNS "body, 1" CURRENT "AND id = ?2", kind, id, found, error);
}

bool store_commit(Store *store, StoredDocument *edit, StoreError *error) {
    static const char SQL[] = "INSERT INTO revisions (kind, id, revision, format, parameters, body) "
                              "SELECT ?, ?, revision + 1, ?, ?, ? FROM store RETURNING revision";
    pthread_mutex_lock(&store->lock);
    sqlite3_stmt *insert = NULL;
    bool ok = sqlite3_prepare_v2(store->db, SQL, -1, &insert, NULL) == SQLITE_OK &&
              sqlite3_bind_text(insert, 1, edit->kind, -1, SQLITE_STATIC) == SQLITE_OK &&
              sqlite3_bind_text(insert, 2, edit->id, -1, SQLITE_STATIC) == SQLITE_OK &&
              sqlite3_bind_text(insert, 3, edit->format, -1, SQLITE_STATIC) == SQLITE_OK &&
              sqlite3_bind_text(insert, 4, edit->parameters, -1, SQLITE_STATIC) == SQLITE_OK &&
              sqlite3_bind_blob64(insert, 5, edit->body.data, edit->body.size, SQLITE_STATIC) == SQLITE_OK &&
              sqlite3_step(insert) == SQLITE_ROW;
    if (ok)
        edit->revision = sqlite3_column_int64(insert, 0);
    // The commit happens in the last step.
    ok = (ok && sqlite3_step(insert) == SQLITE_DONE) || schema_fail(store->db, error);
    sqlite3_finalize(insert);
    pthread_mutex_unlock(&store->lock);
    return ok;
}
