// The picks that an agent holds.
#pragma once

#include "service/tick/agent.h"

// Moves each pick with its body or object. Call once the agent has sensed its target.
void picks_sense(Agent *agent);
