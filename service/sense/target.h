// What an agent knows about its current target. targeting.h changes the target.
#pragma once

#include "service/tick/agent.h"

// Whether the target has been unseen for long enough to be forgotten.
bool target_is_overdue(const Agent *agent);

static inline bool target_is_alive(const Agent *agent) {
    return agent->sense.target && agent->sense.target->alive;
}

// Whether the agent has the target's true position on this tick: the target is visible, forced, or a
// picked ally.
static inline bool target_is_located(const Agent *agent) {
    return agent->sense.target &&
           (agent->sense.target_visible || agent->sense.target_forced || agent->sense.target_is_ally);
}

// Returns the age of the target's last known position.
static inline Duration target_age(const Agent *agent) {
    return target_is_located(agent) ? 0 : agent->memory.target.unseen_for;
}
