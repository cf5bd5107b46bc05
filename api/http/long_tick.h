// Runs a long tick or query on its worker thread, in the scheduler's time slices.
#pragma once

#include "api/http/request.h"

// Calls `run`, and pauses it at its Work's checkpoints. `is_cancelled` is asked before each slice. Returns
// false if the request was cancelled, and the caller must then add a fault.
bool long_tick_run(Request *request, bool (*run)(Request *), bool (*is_cancelled)(const Request *));
