#include "service/nav/index/cache.h"

#include "service/base/memory_budget.h"
#include "service/base/workers.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// Among many scattered obstacles no corner lies on most routes, so labels are large and slow.
enum { MAX_CORNERS = 50000, FEW_HOLES = 256, CORNERS_PER_HOLE = 16 };

// For each corner. Searches cost about as much as a build before they start one. A build may cost that much.
enum { STEPS_BEFORE_BUILD = 20000, STEPS_OF_BUILD = 25000 };

// A small map may be dense and still quick to build, so it counts as having this many more corners.
enum { SPARE_CORNERS = 4000 };

// Past this many bytes for all maps, or a quarter of the budget, an index waits until routes call for it.
#define MAX_UNASKED_BYTES ((size_t)96 << 20)

static atomic_size_t bytes_of_indexes;
static atomic_bool is_building_in_background;

typedef struct {
    Arena arena;
    Index index;
    int references; // these two are under the cache's lock
    HubCosts *spare_costs;
} SharedIndex;

typedef enum { NOT_BUILT, BUILDING, BUILT, TOO_LARGE } IndexStage;

struct IndexCache {
    const Map *map;
    bool suits;
    _Atomic(IndexStage) stage;
    _Atomic(int64_t) steps_searched;
    atomic_bool unwanted;
    bool has_thread; // these two belong to whoever has set `stage` to BUILDING
    pthread_t thread;
    pthread_mutex_t lock;
    SharedIndex *shared;
};

typedef struct {
    Work work;
    IndexCache *cache;
    SharedIndex *shared;
} IndexBuild;

typedef struct {
    IndexCache *cache;
    SharedIndex *shared;
    HubCosts *costs;
} Loan;

static void free_index(SharedIndex *shared) {
    for (HubCosts *costs = shared->spare_costs, *next; costs; costs = next) {
        next = costs->next_spare;
        budget_free(costs, hub_costs_size(&shared->index));
    }
    arena_release(&shared->arena);
    free(shared);
}

static void end_loan(void *subject) {
    const Loan *loan = subject;
    pthread_mutex_lock(&loan->cache->lock);
    if (loan->costs) {
        loan->costs->next_spare = loan->shared->spare_costs;
        loan->shared->spare_costs = loan->costs;
    }
    bool is_last = --loan->shared->references == 0;
    pthread_mutex_unlock(&loan->cache->lock);
    if (is_last) {
        bytes_of_indexes -= loan->shared->arena.reserved;
        free_index(loan->shared);
    }
}

void index_cache_clear(IndexCache *cache) {
    pthread_mutex_lock(&cache->lock);
    Loan own = {cache, cache->shared, NULL};
    if (own.shared) {
        cache->shared = NULL;
        cache->steps_searched = 0;
        cache->stage = NOT_BUILT;
    }
    pthread_mutex_unlock(&cache->lock);
    if (own.shared)
        end_loan(&own);
}

static void destroy(void *subject) {
    IndexCache *cache = subject;
    cache->unwanted = true;
    if (cache->has_thread)
        pthread_join(cache->thread, NULL);
    index_cache_clear(cache);
    pthread_mutex_destroy(&cache->lock);
}

IndexCache *index_cache_new(Work *work, Arena *arena, const Map *map) {
    IndexCache *cache = NEW_IN(work, arena, IndexCache, 1);
    int holes = map->hole_count;
    cache->map = map;
    cache->suits = map->corner_count <= MAX_CORNERS &&
                   (holes <= FEW_HOLES || holes <= map->corner_count / CORNERS_PER_HOLE);
    cache->stage = cache->suits ? NOT_BUILT : TOO_LARGE;
    pthread_mutex_init(&cache->lock, NULL);
    work_defer(work, arena, destroy, cache);
    return cache;
}

bool index_suits(const Map *map) {
    return map->index_cache->suits;
}

static void run_build(void *context) {
    IndexBuild *build = context;
    build->shared->index =
        index_build(&build->work, &build->shared->arena, build->cache->map, &build->cache->unwanted);
}

// The caller has set `stage` to BUILDING. A lack of memory settles nothing.
static void build_index(IndexCache *cache) {
    int64_t steps = (int64_t)STEPS_OF_BUILD * (cache->map->corner_count + SPARE_CORNERS);
    IndexBuild build = {
        {.arena = {.limit = SIZE_MAX / 2}, .steps_left = steps}, cache, malloc(sizeof(SharedIndex))};
    WorkOutcome outcome = WORK_OUT_OF_MEMORY;
    if (build.shared) {
        *build.shared = (SharedIndex){.arena = {.limit = SIZE_MAX / 2}, .references = 1};
        outcome = work_run(&build.work, run_build, &build);
        arena_release(&build.work.arena);
        if (outcome == WORK_DONE)
            bytes_of_indexes += build.shared->arena.reserved;
        else
            free_index(build.shared);
    }
    pthread_mutex_lock(&cache->lock);
    cache->shared = outcome == WORK_DONE ? build.shared : NULL;
    cache->steps_searched = 0;
    cache->stage = outcome == WORK_DONE ? BUILT : outcome == WORK_OUT_OF_MEMORY ? NOT_BUILT : TOO_LARGE;
    pthread_mutex_unlock(&cache->lock);
}

static bool claim_build(IndexCache *cache) {
    return atomic_compare_exchange_strong(&cache->stage, &(IndexStage){NOT_BUILT}, BUILDING);
}

void index_cache_fill(IndexCache *cache) {
    if (bytes_of_indexes < MAX_UNASKED_BYTES && bytes_of_indexes < budget_limit() / 4 && !budget_is_tight() &&
        claim_build(cache))
        build_index(cache);
}

static void *build_in_background(void *subject) {
    thread_lower_priority();
    budget_set_priority(PRIORITY_BACKGROUND);
    build_index(subject);
    is_building_in_background = false;
    return NULL;
}

void index_cache_request(IndexCache *cache) {
    if (cache->stage != NOT_BUILT || budget_is_tight() || atomic_exchange(&is_building_in_background, true))
        return;
    // The lock keeps the new thread from ending its build before `has_thread` is set.
    pthread_mutex_lock(&cache->lock);
    bool starts = claim_build(cache);
    if (starts && cache->has_thread)
        pthread_join(cache->thread, NULL);
    if (starts &&
        !(starts = cache->has_thread = pthread_create(&cache->thread, NULL, build_in_background, cache) == 0))
        cache->stage = NOT_BUILT;
    pthread_mutex_unlock(&cache->lock);
    if (!starts)
        is_building_in_background = false;
}

void index_cache_note_search(IndexCache *cache, int64_t steps) {
    if (atomic_fetch_add(&cache->steps_searched, steps) + steps >=
        (int64_t)STEPS_BEFORE_BUILD * cache->map->corner_count)
        index_cache_request(cache);
}

IndexLookup *index_cache_open(Work *work, IndexCache *cache) {
    if (cache->stage != BUILT)
        return NULL;
    Loan *loan = NEW(work, Loan, 1);
    pthread_mutex_lock(&cache->lock);
    *loan = (Loan){cache, cache->shared, cache->shared ? cache->shared->spare_costs : NULL};
    if (loan->shared) {
        loan->shared->references++;
        loan->shared->spare_costs = loan->costs ? loan->costs->next_spare : NULL;
    }
    pthread_mutex_unlock(&cache->lock);
    if (!loan->shared)
        return NULL;
    work_defer(work, &work->arena, end_loan, loan);
    size_t size = hub_costs_size(&loan->shared->index);
    if (!loan->costs && (loan->costs = budget_alloc(size)))
        memset(loan->costs, 0, size);
    return loan->costs ? index_lookup_new(work, &loan->shared->index, loan->costs) : NULL;
}
