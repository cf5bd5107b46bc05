#include "api/base/job.h"

#include "api/base/limits.h"
#include "api/wire/json/parse.h"
#include "service/base/memory_budget.h"

typedef struct {
    Faults *faults;
    JobFunction *function;
    void *context;
} JobCall;

static void call_function(void *subject) {
    const JobCall *job = subject;
    job->function(job->faults, job->context);
}

void job_refuse_for_memory(Faults *faults) {
    faults_add(faults, 503, NULL, "out_of_memory", "there is not enough memory for this now%s",
               budget_limit() == SIZE_MAX
                   ? ""
                   : work_format(faults->work, ", under the service's limit of %zu MiB (--max-memory)",
                                 budget_limit() / MIB));
}

static void report_outcome(Faults *faults, void *outcome) {
    switch (*(WorkOutcome *)outcome) {
    case WORK_PAST_MEMORY_LIMIT:
        faults_add(faults, 413, NULL, "limit", "the request needs more than its limit of %zu MiB of memory",
                   faults->work->arena.limit / MIB);
        break;
    case WORK_PAST_STEP_LIMIT:
        REFUSE(faults, NULL, "limit",
               "the request passes its work budget, a limit on the steps that it may take");
        break;
    case WORK_PAST_OUTPUT_LIMIT:
        REFUSE(faults, NULL, "limit", "the reply would pass its limit of 64 MiB; ask for less at a time");
        break;
    case WORK_CANCELLED: break;
    default: job_refuse_for_memory(faults); break;
    }
}

bool job_run(Faults *faults, JobFunction *function, void *context) {
    Work *work = faults->work;
    Work *before = parse_allocate_from(work);
    WorkOutcome outcome = work_run(work, call_function, &(JobCall){faults, function, context});
    parse_allocate_from(before);
    if (outcome == WORK_DONE)
        return true;
    // Nothing that the job allocated is needed now, and freeing it makes room for the fault.
    arena_release(&work->arena);
    faults_reset(faults);
    Priority priority = budget_priority();
    budget_set_priority(PRIORITY_URGENT);
    if (work_run(work, call_function, &(JobCall){faults, report_outcome, &outcome}) != WORK_DONE)
        *faults = (Faults){.work = work, .status = 503, .count = 1};
    budget_set_priority(priority);
    return false;
}

bool job_run_isolated(Faults *faults, const char *pointer, JobFunction *function, void *context) {
    Work *outer = faults->work, *work = work_new_child(outer);
    int64_t steps = outer->steps_left < EDIT_STEP_LIMIT ? outer->steps_left : EDIT_STEP_LIMIT;
    work->steps_left = steps;
    Faults inner = {.work = work};
    job_run(&inner, function, context);
    faults_merge(faults, &inner, pointer);
    outer->steps_left -= work->steps_left > 0 ? steps - work->steps_left : steps;
    arena_release(&work->arena);
    return inner.count == 0;
}
