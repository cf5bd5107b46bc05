// Finds the fixed goals that a crowd walks to, by the agents' cached routes. One whole flow field then serves
// them all.
#pragma once

#include "service/tick/agent.h"

void common_goals_find(World *world, const Agent *agents, int count);

// `key` is as in CachedRoute.
bool common_goals_include(const World *world, uint32_t key);
