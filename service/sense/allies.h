// Allies: the living bodies on an agent's side within its `sight` range. Walls do not hide allies.
#pragma once

#include "service/tick/agent.h"

int allies_count(Agent *agent);

// Returns NULL if there is no ally.
Entity *allies_nearest(Agent *agent);
