// Self-clocked fair queueing, in which a job's weight falls as the job uses processor time. So a short job
// overtakes long jobs, and every job still advances.
#include "api/http/scheduler.h"

#include "service/base/memory_budget.h"

// A job that has used this much processor time has half of a new job's weight.
#define HALF_WEIGHT_SECONDS 0.04

void scheduler_init(Scheduler *scheduler, int processors) {
    *scheduler = (Scheduler){.processors = processors};
    pthread_mutex_init(&scheduler->lock, NULL);
}

void scheduler_free(Scheduler *scheduler) {
    pthread_mutex_destroy(&scheduler->lock);
}

// A paused job keeps its memory, so more jobs than processors start only while memory is plentiful.
static bool may_run(const Scheduler *scheduler, const ScheduledJob *job) {
    return job->has_started || scheduler->started < scheduler->processors ||
           budget_has_spare(job->expected_bytes);
}

static void resume_jobs(Scheduler *scheduler) {
    for (ScheduledJob **link = &scheduler->waiting; *link && scheduler->running < scheduler->processors;) {
        ScheduledJob *job = *link;
        if (!may_run(scheduler, job)) {
            link = &job->next;
            continue;
        }
        *link = job->next;
        scheduler->running++;
        scheduler->started += !job->has_started;
        if (job->virtual_deadline > scheduler->virtual_time)
            scheduler->virtual_time = job->virtual_deadline;
        job->has_started = job->is_running = true;
        pthread_cond_signal(&job->resumed);
    }
}

// The caller holds the lock.
static void wait_for_slice(Scheduler *scheduler, ScheduledJob *job, double seconds) {
    job->virtual_deadline = scheduler->virtual_time + seconds * (1 + job->seconds_used / HALF_WEIGHT_SECONDS);
    job->is_running = false;
    ScheduledJob **link = &scheduler->waiting;
    while (*link && (*link)->virtual_deadline <= job->virtual_deadline)
        link = &(*link)->next;
    job->next = *link;
    *link = job;
    resume_jobs(scheduler);
    while (!job->is_running)
        pthread_cond_wait(&job->resumed, &scheduler->lock);
}

void scheduler_enter(Scheduler *scheduler, ScheduledJob *job) {
    pthread_cond_init(&job->resumed, NULL);
    pthread_mutex_lock(&scheduler->lock);
    wait_for_slice(scheduler, job, SLICE_SECONDS);
    pthread_mutex_unlock(&scheduler->lock);
}

void scheduler_yield(Scheduler *scheduler, ScheduledJob *job, double seconds) {
    pthread_mutex_lock(&scheduler->lock);
    scheduler->running--;
    job->seconds_used += seconds;
    wait_for_slice(scheduler, job, seconds);
    pthread_mutex_unlock(&scheduler->lock);
}

void scheduler_leave(Scheduler *scheduler, ScheduledJob *job) {
    pthread_mutex_lock(&scheduler->lock);
    scheduler->running--;
    scheduler->started--;
    resume_jobs(scheduler);
    pthread_mutex_unlock(&scheduler->lock);
    pthread_cond_destroy(&job->resumed);
}
