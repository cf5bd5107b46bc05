// The cache of data that is built from a map.
#include "service/base/memory_budget.h"
#include "service/nav/map_cache.h"
#include "tests/unit/harness.h"

#include <pthread.h>
#include <stdatomic.h>

enum { ENTRY_BYTES = 1 << 16, BUILD_STEPS = 1000, THREADS = 4 };

static atomic_int builds;

static const void *build_copy(Work *work, Arena *arena, void *number) {
    int *data = work_alloc_in(work, arena, ENTRY_BYTES, 1);
    work_spend(work, BUILD_STEPS);
    builds++;
    *data = *(const int *)number;
    return data;
}

static const int *get(Work *work, const Map *map, int number) {
    return map_cache_get(work, map, (Bytes){(const char *)&number, sizeof number}, build_copy, &number);
}

typedef struct {
    Work work;
    const Map *map;
    int number, result;
} Lookup;

static void run_lookup(void *context) {
    Lookup *lookup = context;
    lookup->result = *get(&lookup->work, lookup->map, lookup->number);
}

// Looks the number up in a job of its own. Returns NONE if the job fails.
static int look_up(const Map *map, int number, int64_t steps) {
    Lookup lookup = {{.arena = {.limit = 1 << 20}, .steps_left = steps}, map, number, NONE};
    work_run(&lookup.work, run_lookup, &lookup);
    arena_release(&lookup.work.arena);
    return lookup.result;
}

static bool is_cached(const Map *map, int number) {
    return look_up(map, number, BUILD_STEPS / 2) == number;
}

static Map new_map(void) {
    return (Map){.cache = map_cache_new(test_job, &test_job->arena)};
}

static void an_entry_is_built_once_for_each_map_and_key(void) {
    Map map = new_map(), other = new_map(), copy = map;
    builds = 0;
    const int *first = get(test_job, &map, 1);
    assert_ptr_equal(get(test_job, &copy, 1), first);
    assert_int_equal(*get(test_job, &map, 2), 2);
    assert_ptr_not_equal(get(test_job, &other, 1), first);
    assert_int_equal(builds, 3);
    map_cache_clear(map.cache);
    assert_int_equal(*first, 1);
    assert_false(is_cached(&map, 1));
    assert_true(is_cached(&other, 1));
}

static void a_build_that_is_cut_short_leaves_nothing(void) {
    Map map = new_map();
    size_t before = budget_used();
    assert_false(is_cached(&map, 7));
    assert_int_equal(budget_used(), before);
    assert_int_equal(look_up(&map, 7, 2 * (int64_t)BUILD_STEPS), 7);
    assert_true(is_cached(&map, 7));
}

static void entries_that_are_used_once_push_out_none_that_are_reused(void) {
    enum { MATCHES = 40, FIRST = 100 };
    Map map = new_map();
    for (int turn = 0; turn < 3 * MATCHES; turn++)
        look_up(&map, FIRST + turn % MATCHES, INT32_MAX);
    size_t before = budget_used();
    for (int number = 1000; number < 2000; number++)
        look_up(&map, number, INT32_MAX);
    assert_true(budget_used() < before + 16 * (size_t)ENTRY_BYTES);
    for (int match = 0; match < MATCHES; match++)
        assert_true(is_cached(&map, FIRST + match));
}

static void the_cache_keeps_within_its_share_of_the_budget(void) {
    Map map = new_map();
    size_t before = budget_used(), limit = 64 * (size_t)ENTRY_BYTES;
    budget_set_limit(limit);
    int right = 0;
    for (int turn = 0; turn < 200; turn++)
        right += look_up(&map, turn / 2, INT32_MAX) == turn / 2;
    budget_set_limit(SIZE_MAX);
    assert_int_equal(right, 200);
    assert_true(budget_used() - before <= limit / 8 + ENTRY_BYTES / 8);
}

static atomic_int wrong_results;

static void *look_up_many(void *subject) {
    const Map *map = subject;
    for (int turn = 0; turn < 2000; turn++) {
        wrong_results += look_up(map, turn % 13, INT32_MAX) != turn % 13;
        if (turn % 97 == 0)
            map_cache_clear(map->cache);
    }
    return NULL;
}

static void threads_share_the_cache(void) {
    Map map = new_map();
    size_t before = budget_used();
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, look_up_many, &map), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    map_cache_clear(map.cache);
    assert_int_equal(wrong_results, 0);
    assert_int_equal(budget_used(), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(an_entry_is_built_once_for_each_map_and_key),
        TEST(a_build_that_is_cut_short_leaves_nothing),
        TEST(entries_that_are_used_once_push_out_none_that_are_reused),
        TEST(the_cache_keeps_within_its_share_of_the_budget),
        TEST(threads_share_the_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
