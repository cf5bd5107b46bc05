// Sets an agent's `stats` and `filter` for the tick, from the effects on it and its monster's expressions.
#pragma once

#include "service/tick/agent.h"

void stats_apply_effects(Agent *agent);

// Call before the agent senses. The expressions read its target and its picks as it last knew them.
void stats_work_out_senses(Agent *agent);

// Call once the agent has sensed.
void stats_work_out_movement(Agent *agent);
