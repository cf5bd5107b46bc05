// Cache prefetching. The data that a phase reads for each agent is scattered in memory, so these functions
// are given the agents still to come, and fetch the next few while the current agent is processed.
#pragma once

#include "service/tick/agent.h"

// `agents` need not be initialised. Each goes with the entity at the same index.
void prefetch_for_thinking(const World *world, const Agent *agents, Entity *const *entities, int count);

void prefetch_for_acting(Agent *const *agents, int count);

void prefetch_for_writing(const Decision *decisions, int count);
