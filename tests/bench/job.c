#include "tests/bench/job.h"

#include "api/wire/json/parse.h"
#include "tests/bench/common.h"

#include <stdlib.h>

void job_run_and_keep(Work *work, const char *name, JobFunction *function, void *context) {
    *work = (Work){.arena = {.limit = SIZE_MAX / 2}, .steps_left = INT64_MAX};
    Faults faults = {.work = work};
    parse_setup();
    if (!job_run(&faults, function, context) || faults.count > 0)
        die(name, "it was refused");
    json_set_alloc_funcs(malloc, free);
}

double job_time(const char *name, JobFunction *function, void *context) {
    double before = clock_thread_seconds();
    Work work;
    job_run_and_keep(&work, name, function, context);
    arena_release(&work.arena);
    return clock_thread_seconds() - before;
}
