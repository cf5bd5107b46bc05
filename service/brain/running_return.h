// Asks whether an agent is on its way home.
#pragma once

#include "service/brain/running.h"

// Returns the running `return_home`, or NULL.
static inline const ActiveNode *running_return(const Agent *agent) {
    return agent->monster->keeps & KEEPS_LEASH ? brain_first_running(agent, IGNORES_ENEMIES) : NULL;
}

// Whether `active` is a `return_home` with `alert`. It may be NULL.
static inline bool running_return_is_alert(const Agent *agent, const ActiveNode *active) {
    enum { ALERT = 3 };
    return active && agent->monster->nodes[active->node].arguments[ALERT].choice;
}
