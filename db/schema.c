#include "db/schema.h"

#include "db/delta.h"
#include "db/embedded.h"
#include "db/revision_counter.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// SQLite application ids: "PRWL" and "PRWR". A replica drops history, so it must never adopt a primary's
// file.
enum { PRIMARY_ID = 0x5052574c, REPLICA_ID = 0x50525752 };

enum { FIRST_WITH_REVISION_FILE = 2 };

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

static bool check_header(int64_t application, int64_t version, StoreRole role, StoreError *error) {
    if ((application != PRIMARY_ID && application != REPLICA_ID) || version < 1)
        return sql_error(error, "it is not a Prowl database");
    if (application == PRIMARY_ID && role == STORE_REPLICA)
        return sql_error(error, "it holds a store of its own, which a replica will not replace with "
                                "another's; give --db a new file");
    if (application == REPLICA_ID && role == STORE_OWNER)
        return sql_error(error, "it is a replica's copy; give --follow, or export its documents and "
                                "import them into a new database");
    return version <= latest_version() ||
           sql_error(error, "a newer Prowl wrote it (format %lld; this one reads up to %d)",
                     (long long)version, latest_version());
}

bool schema_check_file(int file, StoreRole role, StoreError *error) {
    FileHeader header = {0};
    ssize_t size = pread(file, &header, sizeof header, 0);
    if (size <= 0)
        return size == 0 || sql_error(error, "%s", strerror(errno));
    if (memcmp(header.magic, "SQLite format 3", sizeof header.magic) != 0)
        return sql_error(error, "it is not a database");
    return check_header(ntohl(header.application_id), ntohl(header.user_version), role, error);
}

// A blank database has version 0.
static bool read_version(Store *store, StoreRole role, int64_t *version, StoreError *error) {
    int64_t application = 0, tables;
    bool ok = sql_read_number(store->db, "PRAGMA application_id", &application, error) &&
              sql_read_number(store->db, "PRAGMA user_version", version, error) &&
              sql_read_number(store->db, "SELECT count(*) FROM sqlite_schema", &tables, error) &&
              ((application == 0 && *version == 0 && tables == 0) ||
               check_header(application, *version, role, error));
    store->is_replica = role == STORE_REPLICA || application == REPLICA_ID;
    return ok;
}

static bool migrate(const Store *store, int64_t version, StoreError *error) {
    for (int next = (int)version; next < latest_version(); next++) {
        SqlText pragmas = sql_format("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                     store->is_replica ? REPLICA_ID : PRIMARY_ID, next + 1);
        if (!sql_exec(store->db, MIGRATIONS[next].text, error) || !sql_exec(store->db, pragmas.text, error))
            return false;
    }
    // A new replica takes its id from its source, on its first copy.
    return version > 0 || !store->is_replica || sql_exec(store->db, "UPDATE store SET id = ''", error);
}

static bool set_up_connection(sqlite3 *db, StoreError *error) {
    // The store uses the rollback journal and not WAL, because writes are rare, and a plain copy of an idle
    // file is then complete.
    return sql_exec(db, "PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA", error) &&
           (sqlite3_create_function(db, "delta", 2, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL, delta_function,
                                    NULL, NULL) == SQLITE_OK ||
            sql_last_error(db, error));
}

static bool migrate_file(Store *store, int64_t version, StoreError *error) {
    // Zeroing what a migration drops would need a journal as large as the file.
    bool ok = sql_exec(store->db, "PRAGMA secure_delete = OFF; BEGIN IMMEDIATE", error) &&
              migrate(store, version, error);
    return sql_commit_if(store->db, ok, error);
}

// If the file may not or cannot be written, the store continues on a migrated temporary copy.
static bool migrate_temporary_copy(Store *store, int64_t version, StoreError *error) {
    sqlite3 *copy = NULL;
    sqlite3_backup *backup =
        sqlite3_open("", &copy) == SQLITE_OK ? sqlite3_backup_init(copy, "main", store->db, "main") : NULL;
    bool is_whole = backup && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    bool ok = (sqlite3_backup_finish(backup) == SQLITE_OK && is_whole) || sql_last_error(copy, error);
    sqlite3_close(store->db);
    store->db = copy;
    store->is_temporary_copy = true;
    return ok && set_up_connection(copy, error) && migrate_file(store, version, error);
}

static bool cannot_write(const StoreError *error) {
    return error->cause == STORE_DISK_FULL || error->cause == STORE_READ_ONLY;
}

// Lists the presets whose id has no history. So a preset never overwrites a user's document, or comes back
// once deleted.
static bool list_new_presets(sqlite3 *db, StoredDocuments *presets, StoreError *error) {
    for (const EmbeddedFile *preset = PRESETS; preset->name; preset++) {
        int64_t is_known;
        SqlText select = sql_format("SELECT EXISTS (SELECT 1 FROM revisions WHERE kind = %Q AND id = %Q)",
                                    preset->folder, preset->name);
        if (!sql_read_number(db, select.text, &is_known, error))
            return false;
        if (!is_known)
            presets->items[presets->count++] =
                (StoredDocument){preset->folder, preset->name, .body = {preset->text, preset->size}};
    }
    return true;
}

// Presets refer to each other, so they share one revision, and no revision has a dangling reference.
static bool add_new_presets(Store *store, StoreError *error) {
    size_t count = 0;
    while (PRESETS[count].name)
        count++;
    StoredDocuments presets = {calloc(count + 1, sizeof *presets.items), 0};
    if (!presets.items)
        return sql_error(error, "%s", strerror(ENOMEM));
    int64_t revision;
    bool ok = list_new_presets(store->db, &presets, error) &&
              (presets.count == 0 || store_commit(store, presets, &revision, error));
    free(presets.items);
    return ok;
}

// Finishes the job of a process that was killed between a migration and the end of its VACUUM. SQLite
// truncates the file only after the commit, so the file's size counts, and not its pages.
static void shrink_if_mostly_free(sqlite3 *db) {
    int64_t used;
    struct stat file;
    if (sql_read_number(db,
                        "SELECT (page_count - freelist_count) * page_size FROM pragma_freelist_count, "
                        "pragma_page_count, pragma_page_size",
                        &used, &(StoreError){0}) &&
        stat(sqlite3_db_filename(db, "main"), &file) == 0 && file.st_size > 4 * used)
        sql_vacuum(db);
}

static bool prepare_for_owner(Store *store, int64_t version, StoreError *error) {
    bool is_new = version == 0, is_primary = !store->is_replica;
    store->is_new = is_new;
    if (is_primary && !is_new && !revision_counter_open(store, version >= FIRST_WITH_REVISION_FILE, error))
        return false;
    if (version < latest_version() && !migrate_file(store, version, error))
        return !is_new && cannot_write(error) && migrate_temporary_copy(store, version, error);
    // The VACUUM also wipes the text that the migration dropped.
    if (!is_new && version < latest_version())
        sql_vacuum(store->db);
    else
        shrink_if_mostly_free(store->db);
    // Without secure_delete, purged text could stay in the file's free pages.
    return sql_exec(store->db, "PRAGMA secure_delete = ON", error) &&
           (!is_primary || ((!is_new || revision_counter_open(store, false, error)) &&
                            (add_new_presets(store, error) || (!is_new && cannot_write(error)))));
}

bool schema_prepare(Store *store, StoreRole role, StoreError *error) {
    int64_t version = 0;
    if (!set_up_connection(store->db, error) || !read_version(store, role, &version, error))
        return false;
    if (role == STORE_OWNER || role == STORE_REPLICA)
        return prepare_for_owner(store, version, error);
    if (version == 0)
        return sql_error(error, "it is empty; start the service on it once");
    return role == STORE_BACKUP || version == latest_version() ||
           migrate_temporary_copy(store, version, error);
}
