#include "api/editing/repository.h"

#include "api/base/progress.h"
#include "api/editing/catalog_load.h"
#include "api/editing/spawn_check.h"
#include "service/nav/index/cache.h"
#include "service/nav/map_cache.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

struct Repository {
    Store *store;
    bool serves_games;
    pthread_mutex_t edit_lock;    // held from an edit's last check until it is published
    pthread_mutex_t catalog_lock; // held only to take a reference or to swap the pointer
    Catalog *catalog;
    _Atomic(int64_t) catalog_version;
};

typedef struct {
    Repository *repository;
    Faults *faults;
    Edit *edit;
    const Catalog *drafted_on;
    Catalog *next;
} PendingCommit;

Store *repository_store(Repository *repository) {
    return repository->store;
}

static Catalog *take_catalog(Repository *repository) {
    pthread_mutex_lock(&repository->catalog_lock);
    Catalog *catalog = repository->catalog;
    catalog->ref_count++;
    pthread_mutex_unlock(&repository->catalog_lock);
    return catalog;
}

const Catalog *repository_catalog(Repository *repository, Work *work) {
    return catalog_hold(work, take_catalog(repository));
}

int64_t repository_catalog_version(const Repository *repository) {
    return repository->catalog_version;
}

void repository_drop_indexes(Repository *repository) {
    Catalog *catalog = take_catalog(repository);
    for (int i = 0; i < catalog->count && catalog->documents[i]->kind == KIND_MAP; i++) {
        const Map *map = catalog->documents[i]->compiled;
        index_cache_clear(map->index_cache);
        map_cache_clear(map->cache);
    }
    catalog_release(catalog);
}

static void publish(Repository *repository, Catalog *next) {
    next->ref_count++;
    pthread_mutex_lock(&repository->catalog_lock);
    Catalog *previous = repository->catalog;
    repository->catalog = next;
    pthread_mutex_unlock(&repository->catalog_lock);
    repository->catalog_version++;
    catalog_release(previous);
}

// Runs under the edit lock. The next catalog is complete before the commit, so nothing can fail between
// committing and publishing.
static void commit_and_publish(void *context) {
    PendingCommit *pending = context;
    Repository *repository = pending->repository;
    Edit *edit = pending->edit;
    Catalog *next = repository->catalog == pending->drafted_on
                        ? pending->next
                        : draft_catalog(pending->faults, repository->store, repository->catalog, edit);
    if (!next || edit->effective.count == 0)
        return;
    StoredDocuments rows = {NEW(pending->faults->work, StoredDocument, edit->effective.count), 0};
    for (const Change *change = edit->effective.items; rows.count < edit->effective.count; change++) {
        rows.items[rows.count] = change->source;
        rows.items[rows.count++].kind = KINDS[change->kind].plural;
    }
    StoreError error;
    progress_stage("storing");
    if (!store_commit(repository->store, rows, &next->revision, &error)) {
        store_access_refuse(pending->faults, &error, "did not store the edit");
        return;
    }
    edit->revision = next->revision;
    for (int i = 0; i < edit->effective.count; i++)
        if (edit->effective.items[i].document)
            edit->effective.items[i].document->revision = next->revision;
    publish(repository, next);
}

// So that the first games on a new map are as quick as later games.
static void build_indexes(const Repository *repository, const Edit *edit) {
    for (int i = 0; repository->serves_games && i < edit->effective.count; i++) {
        const Document *document = edit->effective.items[i].document;
        if (document && document->kind == KIND_MAP)
            index_cache_fill(((const Map *)document->compiled)->index_cache);
    }
}

void repository_edit(Repository *repository, Faults *faults, Edit *edit) {
    Work *work = faults->work;
    // Waits for any commit in progress: a precondition may name a revision that is stored but not yet
    // published.
    pthread_mutex_lock(&repository->edit_lock);
    pthread_mutex_unlock(&repository->edit_lock);
    // The first draft is made outside the lock, so that a long bake does not block other edits.
    const Catalog *current = repository_catalog(repository, work);
    PendingCommit pending = {repository, faults, edit, current,
                             draft_catalog(faults, repository->store, current, edit)};
    if (pending.next)
        spawn_check_add_warnings(faults, pending.next, edit);
    if (faults->count > 0 || edit->dry_run)
        return;
    build_indexes(repository, edit);
    pthread_mutex_lock(&repository->edit_lock);
    WorkOutcome outcome = work_run(work, commit_and_publish, &pending);
    pthread_mutex_unlock(&repository->edit_lock);
    if (outcome != WORK_DONE)
        work_abort(work, outcome);
}

void repository_commit_staged(Repository *repository, Faults *faults, const StoreState *state,
                              Catalog *next) {
    StoreError error;
    if (store_commit_staged(repository->store, state, &error))
        publish(repository, next);
    else
        store_access_refuse(faults, &error, "did not store the copy");
}

Repository *repository_open(Store *store, LoadMode mode, int threads, StoreError *error) {
    Repository *repository = malloc(sizeof *repository);
    *error = (StoreError){.message = "out of memory"};
    if (!repository)
        return NULL;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    *repository = (Repository){.store = store,
                               .serves_games = mode == LOAD_FOR_GAMES,
                               .catalog = catalog_new(0),
                               .catalog_version = (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000};
    pthread_mutex_init(&repository->edit_lock, NULL);
    pthread_mutex_init(&repository->catalog_lock, NULL);
    StoreState state;
    if (repository->catalog && store_read_state(store, NULL, &state, error)) {
        repository->catalog->revision = state.revision;
        if (mode == LOAD_NOTHING || catalog_load(repository->catalog, store, threads, error))
            return repository;
    }
    repository_close(repository);
    return NULL;
}

void repository_close(Repository *repository) {
    if (!repository)
        return;
    catalog_release(repository->catalog);
    pthread_mutex_destroy(&repository->edit_lock);
    pthread_mutex_destroy(&repository->catalog_lock);
    free(repository);
}
