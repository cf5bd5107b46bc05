#include "db/schema.h"

#include "db/embedded.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

// "PRWL" and "PRWR". A replica drops history, so it must never take a primary's file for its own.
enum { PRIMARY_ID = 0x5052574c, REPLICA_ID = 0x50525752 };

// The start of an SQLite file. Its numbers are big-endian.
typedef struct {
    char magic[16], unused[44];
    uint32_t user_version, vacuum_mode, application_id;
} FileHeader;

static int latest_version(void) {
    int latest = 0;
    while (MIGRATIONS[latest].name)
        latest++;
    return latest;
}

static bool check_marks(int64_t application, int64_t version, StoreRole role, StoreError *error) {
    if ((application != PRIMARY_ID && application != REPLICA_ID) || version < 1)
        return handle_refuse(error, "it is not a Prowl database");
    if (application == PRIMARY_ID && role == STORE_REPLICA)
        return handle_refuse(error, "it holds a store of its own, which a replica will not replace with "
                                    "another's; give --db a new file");
    if (application == REPLICA_ID && role == STORE_OWNER)
        return handle_refuse(error, "it is a replica's copy; give --follow, or export its documents and "
                                    "import them into a new database");
    return version <= latest_version() ||
           handle_refuse(error, "a newer Prowl wrote it (format %lld; this one reads up to %d)",
                         (long long)version, latest_version());
}

bool schema_check_file(int file, StoreRole role, StoreError *error) {
    FileHeader header = {0};
    ssize_t size = pread(file, &header, sizeof header, 0);
    if (size <= 0)
        return size == 0 || handle_refuse(error, "%s", strerror(errno));
    if (memcmp(header.magic, "SQLite format 3", sizeof header.magic) != 0)
        return handle_refuse(error, "it is not a database");
    return check_marks(ntohl(header.application_id), ntohl(header.user_version), role, error);
}

// 0 for a blank database.
static bool read_version(Store *store, StoreRole role, int64_t *version, StoreError *error) {
    int64_t application = 0, tables;
    bool ok = handle_read_number(store->db, "PRAGMA application_id", &application, error) &&
              handle_read_number(store->db, "PRAGMA user_version", version, error) &&
              handle_read_number(store->db, "SELECT count(*) FROM sqlite_schema", &tables, error) &&
              ((application == 0 && *version == 0 && tables == 0) ||
               check_marks(application, *version, role, error));
    store->is_replica = role == STORE_REPLICA || application == REPLICA_ID;
    return ok;
}

static bool migrate(const Store *store, int64_t version, StoreError *error) {
    for (int next = (int)version; next < latest_version(); next++) {
        char marks[96];
        snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                 store->is_replica ? REPLICA_ID : PRIMARY_ID, next + 1);
        if (!handle_run(store->db, MIGRATIONS[next].text, error) || !handle_run(store->db, marks, error))
            return false;
    }
    // A replica takes its id from its first copy.
    return version > 0 || !store->is_replica || handle_run(store->db, "UPDATE store SET id = ''", error);
}

// History outlives a delete, so a preset never lands on a user's document or comes back once deleted.
static bool add_new_presets(sqlite3 *db, StoreError *error) {
    static const char SQL[] = "INSERT INTO revisions (kind, id, revision, body) "
                              "SELECT ?1, ?2, ?4, ?3 "
                              "WHERE NOT EXISTS (SELECT 1 FROM revisions WHERE kind = ?1 AND id = ?2)";
    // They name each other, so they share a revision: the store is whole at every one.
    int64_t revision;
    if (!handle_read_number(db, "SELECT revision + 1 FROM store", &revision, error))
        return false;
    sqlite3_stmt *insert = NULL;
    bool ok = sqlite3_prepare_v2(db, SQL, -1, &insert, NULL) == SQLITE_OK;
    for (const EmbeddedFile *preset = PRESETS; ok && preset->name; preset++) {
        sqlite3_reset(insert);
        sqlite3_bind_text(insert, 1, preset->folder, -1, SQLITE_STATIC);
        sqlite3_bind_text(insert, 2, preset->name, -1, SQLITE_STATIC);
        sqlite3_bind_blob64(insert, 3, preset->text, strlen(preset->text), SQLITE_STATIC);
        sqlite3_bind_int64(insert, 4, revision);
        ok = sqlite3_step(insert) == SQLITE_DONE;
    }
    if (!ok)
        handle_fail(db, error);
    sqlite3_finalize(insert);
    return ok;
}

bool schema_prepare(Store *store, StoreRole role, StoreError *error) {
    sqlite3 *db = store->db;
    int64_t version = 0;
    // The rollback journal, not WAL: writes are rare, and a plain copy of an idle file is then complete.
    if (!handle_run(db, "PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA", error) ||
        !read_version(store, role, &version, error))
        return false;
    bool is_current = version == latest_version();
    if (role == STORE_READER)
        return is_current || handle_refuse(error, "it is %s; start the service on it once",
                                           version == 0 ? "empty" : "of an older format");
    bool ok = handle_run(db, "BEGIN IMMEDIATE", error) && migrate(store, version, error) &&
              (store->is_replica || add_new_presets(db, error));
    return handle_finish(db, ok, error) ||
           (is_current && (error->cause == STORE_DISK_FULL || error->cause == STORE_READ_ONLY));
}
