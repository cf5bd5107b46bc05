// Noticing. An agent has one measure of suspicion. It rises while an enemy is in view, and once it is full
// the agent sees every enemy that is in view.
#pragma once

#include "service/tick/agent.h"

// The slow path of notice_sense.
void notice_update(Agent *agent);

// Call once a tick: after the target is sensed, and before any search for enemies.
static inline void notice_sense(Agent *agent) {
    if (agent->stats->senses.notice_time > 0 || agent->memory.awareness.suspicion > 0)
        notice_update(agent);
}

// Fills the agent's suspicion for this tick.
static inline void notice_startle(Agent *agent) {
    agent->sense.is_startled = true;
    if (agent->stats->senses.notice_time > 0)
        agent->memory.awareness.suspicion = FULL_SUSPICION;
}
