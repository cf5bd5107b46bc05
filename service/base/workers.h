// A parallel for, on the processors that other jobs leave idle.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

// Counts the idle processors. Initialise it as (Workers){.idle = processors}.
typedef struct {
    atomic_int idle; // below 0 while a helper thread has yet to give its processor back
} Workers;

// The thread that runs a job calls workers_enter before the job and workers_leave after it.
static inline void workers_enter(Workers *workers) {
    workers->idle--;
}

static inline void workers_leave(Workers *workers) {
    workers->idle++;
}

// The most tasks of one loop that run at once.
enum { MAX_PARALLEL_TASKS = 16 };

// Returns false to stop the loop early.
typedef bool ParallelTask(void *context, int index);

// Calls `task` for each index under `count`, and returns when all calls have ended. If `workers` is NULL or
// none is idle, the calling thread makes every call. After a task returns false, later indices may be
// skipped, but the indices that ran always form a prefix.
void parallel_for(Workers *workers, int count, ParallelTask *task, void *context);

// Makes the calling thread give way to ordinary ticks, for the rest of its life.
void thread_lower_priority(void);
