// The threat table: how much each enemy has hurt an agent, and where the agent last knew that enemy to be.
#pragma once

#include "service/tick/agent.h"

// Does nothing unless the monster keeps threat. `origin` is NULL for a hit with no known origin.
void threat_add(Agent *agent, uint64_t key, double amount, const Vec3 *origin);

double threat_of(const Agent *agent, const Entity *enemy);

// Returns NULL unless the agent knows where that enemy with threat was.
const Whereabouts *threat_whereabouts(const Agent *agent, uint64_t key);

// Updates the whereabouts by sight. Call once a tick, after the target is sensed.
void threat_track(Agent *agent);

// Forgets the enemies that have died, left or changed sides.
void threat_forget_absent(Agent *agent);

// Forgets all threat, and with it that any neutral has provoked the agent.
void threat_forget(Agent *agent);

// Call once a tick, after the action.
void threat_advance_time(Agent *agent);
