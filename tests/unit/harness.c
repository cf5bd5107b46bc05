#include "tests/unit/harness.h"

#include "service/base/hash.h"

Work *test_job;

static uint64_t draws;

static void call(void *test) {
    ((void (*)(void))test)();
}

void harness_run(void **test) {
    static Work work;
    work = (Work){.arena = {.limit = (size_t)2 << 30}, .steps_left = INT64_MAX / 2};
    test_job = &work;
    draws = 0;
    WorkOutcome outcome = work_run(&work, call, *test);
    arena_release(&work.arena);
    assert_int_equal(outcome, WORK_DONE);
}

void random_seed(int seed) {
    draws = (uint64_t)seed << 32;
}

double random_real(double low, double high) {
    return low + (high - low) * hash_fraction(1, draws++);
}

int random_int(int low, int high) {
    return low + (int)random_real(0, high - low + 1);
}
