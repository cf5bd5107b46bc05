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

// Returns the job with the earliest deadline that may run, or NULL. A paused job keeps its memory, so only
// the oldest jobs, one for each processor, may start while memory is short.
static ScheduledJob *choose_job(const Scheduler *scheduler) {
    uint64_t promised = 0;
    for (const ScheduledJob *job = scheduler->jobs; job; job = job->next)
        promised += job->has_started ? job->bytes_to_come : 0;
    ScheduledJob *best = NULL;
    int older = 0;
    for (ScheduledJob *job = scheduler->jobs; job; job = job->next, older++)
        if (!job->is_running && (!best || job->virtual_deadline < best->virtual_deadline) &&
            (job->has_started || older < scheduler->processors ||
             budget_has_spare(promised + job->bytes_to_come)))
            best = job;
    return best;
}

static void resume_jobs(Scheduler *scheduler) {
    for (ScheduledJob *job; scheduler->running < scheduler->processors && (job = choose_job(scheduler));) {
        scheduler->running++;
        if (job->virtual_deadline > scheduler->virtual_time)
            scheduler->virtual_time = job->virtual_deadline;
        job->has_started = job->is_running = true;
        pthread_cond_signal(&job->resumed);
    }
}

// The caller holds the lock.
static void wait_for_slice(Scheduler *scheduler, ScheduledJob *job, size_t bytes, double seconds) {
    job->bytes_to_come = bytes;
    job->virtual_deadline = scheduler->virtual_time + seconds * (1 + job->seconds_used / HALF_WEIGHT_SECONDS);
    job->is_running = false;
    resume_jobs(scheduler);
    while (!job->is_running)
        pthread_cond_wait(&job->resumed, &scheduler->lock);
}

// Returns the link that points to the job. For NULL, that is the end of the list.
static ScheduledJob **link_to(Scheduler *scheduler, const ScheduledJob *job) {
    ScheduledJob **link = &scheduler->jobs;
    while (*link != job)
        link = &(*link)->next;
    return link;
}

void scheduler_enter(Scheduler *scheduler, ScheduledJob *job, size_t bytes) {
    pthread_cond_init(&job->resumed, NULL);
    pthread_mutex_lock(&scheduler->lock);
    *link_to(scheduler, NULL) = job;
    wait_for_slice(scheduler, job, bytes, SLICE_SECONDS);
    pthread_mutex_unlock(&scheduler->lock);
}

void scheduler_yield(Scheduler *scheduler, ScheduledJob *job, size_t bytes, double seconds) {
    pthread_mutex_lock(&scheduler->lock);
    scheduler->running--;
    job->seconds_used += seconds;
    wait_for_slice(scheduler, job, bytes, seconds);
    pthread_mutex_unlock(&scheduler->lock);
}

void scheduler_leave(Scheduler *scheduler, ScheduledJob *job) {
    pthread_mutex_lock(&scheduler->lock);
    scheduler->running--;
    *link_to(scheduler, job) = job->next;
    resume_jobs(scheduler);
    pthread_mutex_unlock(&scheduler->lock);
    pthread_cond_destroy(&job->resumed);
}
