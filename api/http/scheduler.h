// Shares the processors among long ticks, in time slices. Each job has a thread of its own, and only a fixed
// number of jobs run at once. The system's scheduler would run them all, at the cost of the I/O threads and
// of a container's processor quota.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

#define SLICE_SECONDS 0.004

// The caller sets `expected_bytes` and zeroes the rest.
typedef struct ScheduledJob {
    size_t expected_bytes; // the memory that the job is likely to take
    double seconds_used, virtual_deadline;
    bool has_started, is_running;
    pthread_cond_t resumed;
    struct ScheduledJob *next;
} ScheduledJob;

typedef struct {
    pthread_mutex_t lock;
    int processors, running, started;
    double virtual_time;
    ScheduledJob *waiting; // sorted by virtual deadline
} Scheduler;

void scheduler_init(Scheduler *scheduler, int processors);
void scheduler_free(Scheduler *scheduler);

// Both return when the job may run for a slice. `seconds` is the processor time of the slice that has ended.
void scheduler_enter(Scheduler *scheduler, ScheduledJob *job);
void scheduler_yield(Scheduler *scheduler, ScheduledJob *job, double seconds);

void scheduler_leave(Scheduler *scheduler, ScheduledJob *job);
