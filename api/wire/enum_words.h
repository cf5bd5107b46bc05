// The API's words for the engine's enums, indexed by value. A list that is also parsed ends with NULL.
#pragma once

extern const char *const PLANE_WORDS[],
    *const PHASE_WORDS[], *const EVENT_WORDS[], *const STANCE_WORDS[], *const AFFECTS_WORDS[];

// Starts at TASK_SUCCEEDED, since a task that is under way has no word.
extern const char *const TASK_RESULT_WORDS[];
