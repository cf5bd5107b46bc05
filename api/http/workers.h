// Threads for slow work, so that a bake or a commit never holds up a tick.
#pragma once

#include <stdbool.h>

typedef struct Workers Workers;

// The caller owns it, and keeps it until `run` is called.
typedef struct Job {
    void (*accepted)(void *context); // on the caller's thread, before `run` can begin
    void (*run)(void *context);
    void *context;
    struct Job *next;
} Job;

// NULL if the system refuses.
Workers *workers_start(void);

// False once the workers are stopping.
bool workers_submit(Workers *workers, Job *job);

// Returns when every accepted job has run.
void workers_stop(Workers *workers);
void workers_free(Workers *workers);
