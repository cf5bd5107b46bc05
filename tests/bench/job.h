// Runs the service's code in this process, with no limits. A fault ends the program, with `name` in the
// message.
#pragma once

#include "api/base/job.h"

// What the function allocates lasts until the caller releases the work's arena.
void job_run_and_keep(Work *work, const char *name, JobFunction *function, void *context);

// Runs the function in a Work of its own, as a request does. Returns its CPU time, in seconds.
double job_time(const char *name, JobFunction *function, void *context);
