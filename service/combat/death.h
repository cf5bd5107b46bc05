// Dying, despawning and respawning.
#pragma once

#include "service/tick/agent.h"

// Runs the tick of an agent that was posted dead. Returns true if the agent respawns.
bool death_run(Agent *agent);

// Resets the memory to that of a new agent, but keeps the home and the counters of random numbers and
// summons.
void death_reset_memory(Agent *agent);
