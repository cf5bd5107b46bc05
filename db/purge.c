// Deletes old history. A delta rests on a later revision, so what is left needs no rewriting.
#include "db/handle.h"

// A document's delete outlives its bodies, so that a preset of that id never comes back.
static const char PURGE[] = "DELETE FROM revisions AS older WHERE EXISTS ("
                            "    SELECT 1 FROM revisions WHERE (kind, id) = (older.kind, older.id)"
                            "    AND revision > older.revision AND revision <= %lld);"
                            "UPDATE store SET oldest_revision = max(oldest_revision, %lld)";

bool store_revision_before(Store *store, const char *time, int64_t *revision, StoreError *error) {
    char sql[256];
    sqlite3_snprintf(
        sizeof sql, sql,
        "SELECT coalesce((SELECT min(revision) - 1 FROM revisions WHERE time >= %.64Q), revision) "
        "FROM store",
        time);
    bool ok = handle_lock(store, error) && handle_read_number(store->db, sql, revision, error);
    pthread_mutex_unlock(&store->lock);
    return ok;
}

bool store_purge(Store *store, int64_t before, bool dry_run, int64_t *purged, StoreError *error) {
    char sql[sizeof PURGE + 64];
    sqlite3_snprintf(sizeof sql, sql, PURGE, (long long)before, (long long)before);
    bool ok = handle_begin(store, error);
    int64_t changes_before = sqlite3_total_changes64(store->db);
    ok = ok && handle_run(store->db, sql, error);
    *purged = sqlite3_total_changes64(store->db) - changes_before - 1;
    bool is_stored = handle_finish(store->db, ok && !dry_run, error);
    if (is_stored)
        handle_shrink(store->db);
    pthread_mutex_unlock(&store->lock);
    return dry_run ? ok : is_stored;
}
