// The processors that jobs may use, so that one large job can take those that the others leave idle.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

// Start one as (Crew){.idle = processors}.
typedef struct {
    atomic_int idle; // below 0 while a helper has yet to make way
} Crew;

// Round each job, on the thread that runs it.
static inline void crew_enter(Crew *crew) {
    crew->idle--;
}

static inline void crew_leave(Crew *crew) {
    crew->idle++;
}

enum { MAX_CREW_TASKS = 16 };

// Returns whether to go on.
typedef bool CrewTask(void *context, int index);

// Calls the task for each index under `count`, and returns when all have ended. With no crew, or none idle,
// the caller does them all. Once one says to stop, some of the last may be left out, but never one before
// another that has run.
void crew_share(Crew *crew, int count, CrewTask *task, void *context);
