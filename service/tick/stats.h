// Sets an agent's `stats` for the tick, from its monster's expressions and from the effects on it.
#pragma once

#include "service/tick/agent.h"

void stats_begin_tick(Agent *agent);
