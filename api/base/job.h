// Runs a function under a Work's limits, so that running out of memory or steps becomes a fault.
#pragma once

#include "api/base/faults.h"

typedef void JobFunction(Faults *faults, void *context);

// Runs the function in `faults->work`. If it runs out of memory or steps, this releases the work's whole
// arena, leaves one fault that says why, and returns false. A job that is cancelled leaves no fault: the
// checkpoint's owner adds it.
bool job_run(Faults *faults, JobFunction *function, void *context);

// Runs the function in a new Work, whose memory is freed on return and whose steps count toward the caller's.
// The function starts with no faults. Any that it adds are merged into `faults`, under `pointer`. Returns
// true if it added none.
bool job_run_isolated(Faults *faults, const char *pointer, JobFunction *function, void *context);

void job_refuse_for_memory(Faults *faults);
