// Shares the processors among long ticks, in time slices. Each job has a thread of its own, and only a fixed
// number of jobs run at once. The system's scheduler would run them all, at the cost of the I/O threads and
// of a container's processor quota.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

#define SLICE_SECONDS 0.004

// A job starts zeroed, but it may start with `seconds_used`, which lowers its share.
typedef struct ScheduledJob {
    size_t bytes_to_come;
    double seconds_used, virtual_deadline;
    bool has_started, is_running;
    pthread_cond_t resumed;
    struct ScheduledJob *next;
} ScheduledJob;

typedef struct {
    pthread_mutex_t lock;
    int processors, running;
    double virtual_time;
    ScheduledJob *jobs; // in order of arrival
} Scheduler;

void scheduler_init(Scheduler *scheduler, int processors);
void scheduler_free(Scheduler *scheduler);

// Both return when the job may run for a slice. `bytes` is how much more memory the job is likely to take,
// and `seconds` is the processor time of the slice that has ended.
void scheduler_enter(Scheduler *scheduler, ScheduledJob *job, size_t bytes);
void scheduler_yield(Scheduler *scheduler, ScheduledJob *job, size_t bytes, double seconds);

void scheduler_leave(Scheduler *scheduler, ScheduledJob *job);
