#include "api/base/clock.h"
#include "api/http/scheduler.h"
#include "service/base/memory_budget.h"
#include "tests/unit/harness.h"

#include <stdatomic.h>

enum { MAX_JOBS = 16 };

typedef struct {
    Scheduler scheduler;
    atomic_int slices_run, running;
    atomic_bool has_overlapped;
} Simulation;

// A job is really a series of `repeats` jobs, as a game's ticks are. Times are counted in slices.
typedef struct {
    int slices, repeats;
    size_t bytes;
    int began, ended;
    Simulation *simulation;
} TestJob;

static void run_slice(TestJob *job) {
    Simulation *simulation = job->simulation;
    if (++simulation->running > 1)
        simulation->has_overlapped = true;
    job->ended = ++simulation->slices_run;
    job->began = job->began ? job->began : job->ended;
    simulation->running--;
}

static void *run_job(void *subject) {
    TestJob *job = subject;
    Scheduler *scheduler = &job->simulation->scheduler;
    for (int repeat = 0; repeat < job->repeats; repeat++) {
        ScheduledJob scheduled = {0};
        scheduler_enter(scheduler, &scheduled, job->bytes);
        run_slice(job);
        for (int slice = 1; slice < job->slices; slice++) {
            scheduler_yield(scheduler, &scheduled, job->bytes, SLICE_SECONDS);
            run_slice(job);
        }
        scheduler_leave(scheduler, &scheduled);
    }
    return NULL;
}

static int count_waiting(Scheduler *scheduler) {
    int count = 0;
    pthread_mutex_lock(&scheduler->lock);
    for (const ScheduledJob *job = scheduler->jobs; job; job = job->next)
        count += !job->is_running;
    pthread_mutex_unlock(&scheduler->lock);
    return count;
}

// Queues the jobs in order while the only processor is held, and then lets them run.
static void run_on_one_processor(TestJob *jobs, int count) {
    Simulation simulation = {0};
    scheduler_init(&simulation.scheduler, 1);
    ScheduledJob holder = {0};
    scheduler_enter(&simulation.scheduler, &holder, 0);
    pthread_t threads[MAX_JOBS];
    for (int i = 0; i < count; i++) {
        jobs[i].simulation = &simulation;
        assert_int_equal(pthread_create(&threads[i], NULL, run_job, &jobs[i]), 0);
        while (count_waiting(&simulation.scheduler) <= i)
            clock_sleep(1);
    }
    scheduler_leave(&simulation.scheduler, &holder);
    for (int i = 0; i < count; i++) {
        pthread_join(threads[i], NULL);
        jobs[i].simulation = NULL;
    }
    scheduler_free(&simulation.scheduler);
    assert_false(simulation.has_overlapped);
}

static void a_short_job_ends_before_long_jobs_that_came_first(void) {
    TestJob jobs[] = {{250, .repeats = 1}, {250, .repeats = 1}, {250, .repeats = 1}, {5, .repeats = 1}};
    run_on_one_processor(jobs, COUNT_OF(jobs));
    assert_int_equal(jobs[3].ended, 4 * 5);
}

static void a_stream_of_short_jobs_does_not_starve_a_long_job(void) {
    TestJob jobs[] = {{1, .repeats = 500}, {1, .repeats = 500}, {1, .repeats = 500}, {20, .repeats = 1}};
    run_on_one_processor(jobs, COUNT_OF(jobs));
    assert_int_in_range(jobs[3].ended, 20, 250);
}

static void jobs_that_need_much_memory_run_in_turn_and_a_small_job_passes_them(void) {
    size_t limit = budget_limit(), mebibyte = 1 << 20;
    budget_set_limit(64 * mebibyte);
    TestJob jobs[] = {
        {50, 1, .bytes = 30 * mebibyte}, {50, 1, .bytes = 30 * mebibyte}, {5, 1, .bytes = mebibyte}};
    run_on_one_processor(jobs, COUNT_OF(jobs));
    budget_set_limit(limit);
    assert_true(jobs[2].ended < jobs[0].ended && jobs[0].ended < jobs[1].began);
}

static void a_job_that_needs_much_memory_waits_for_no_later_job(void) {
    size_t limit = budget_limit(), large = 64 << 20;
    budget_set_limit(large);
    TestJob jobs[] = {{10, .repeats = 50}, {5, 1, .bytes = large}, {17, .repeats = 50}};
    run_on_one_processor(jobs, COUNT_OF(jobs));
    budget_set_limit(limit);
    assert_int_in_range(jobs[1].began, 11, 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_short_job_ends_before_long_jobs_that_came_first),
        TEST(a_stream_of_short_jobs_does_not_starve_a_long_job),
        TEST(jobs_that_need_much_memory_run_in_turn_and_a_small_job_passes_them),
        TEST(a_job_that_needs_much_memory_waits_for_no_later_job),
    };
    return cmocka_run_group_tests_name("scheduler", tests, NULL, NULL);
}
