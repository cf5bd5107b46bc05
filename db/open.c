// Opens and closes a store.
#include "db/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

// Long enough to outlast the backup of a large store.
enum { BUSY_MILLISECONDS = 30000 };

// The owner's lock is apart from SQLite's own, so other programs can still read the file.
static bool claim_file(Store *store, StoreRole role, StoreError *error) {
    const char *path = sqlite3_db_filename(store->db, "main");
    if (!path || !*path)
        return true; // it is in memory
    store->file = open(path, O_RDONLY | O_CLOEXEC);
    if (store->file >= 0 && (role == STORE_READER || flock(store->file, LOCK_EX | LOCK_NB) == 0))
        return schema_check_file(store->file, role, error);
    if (errno != EWOULDBLOCK)
        return handle_refuse(error, "%s", strerror(errno));
    handle_refuse(error, "another prowl process is using it");
    error->cause = STORE_IN_USE;
    return false;
}

Store *store_open(const char *path, StoreRole role, StoreError *error) {
    Store *store = malloc(sizeof *store);
    if (!store) {
        handle_refuse(error, "%s", strerror(ENOMEM));
        return NULL;
    }
    *store = (Store){.file = -1};
    pthread_mutex_init(&store->lock, NULL);
    // Even a reader may have to undo what a crash left half written.
    int flags = SQLITE_OPEN_READWRITE | (role == STORE_READER ? 0 : SQLITE_OPEN_CREATE);
    if (sqlite3_open_v2(path, &store->db, flags, NULL) != SQLITE_OK) {
        handle_fail(store->db, error);
    } else {
        sqlite3_busy_timeout(store->db, BUSY_MILLISECONDS);
        if (claim_file(store, role, error) && schema_prepare(store, role, error))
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
    if (store->file >= 0)
        close(store->file);
    pthread_mutex_destroy(&store->lock);
    free(store);
}

bool store_is_read_only(Store *store) {
    return sqlite3_db_readonly(store->db, "main") == 1;
}

bool store_is_replica(const Store *store) {
    return store->is_replica;
}
