// The processors that jobs may use, so that one large job can take those that the others leave idle.
#pragma once

#include <stdatomic.h>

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

// Calls `task(context, i)` for each i under `count`, starting them in order, and returns when all have ended.
// With no crew, or none idle, the caller does them all.
void crew_share(Crew *crew, int count, void (*task)(void *context, int index), void *context);
