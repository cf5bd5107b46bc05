// A decision's `via`: the points that the game moves an agent through in a tick.
#pragma once

#include "service/tick/agent.h"

// Adds the current position.
void via_add_corner(Agent *agent);

void via_add(Agent *agent, Point point);

// Call after the last step. Adds the crests, hollows and stairs that the agent walked over.
void via_follow_ground(Agent *agent);
