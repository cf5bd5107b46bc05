// Gets a platformer back to a platform from where it has no footing and cannot fall.
#pragma once

#include "service/motion/platform/side_view.h"

// Whether a wall overlaps the agent's body.
bool recovery_is_squeezed(const Agent *agent, const SideView *view);

// Moves an agent that a wall overlaps toward the nearest ground, for the rest of the tick. With no ground
// near, it does nothing, and the agent leaves the wall as a walker would.
void recovery_leave_wall(Agent *agent, const SideView *view);

// For an agent that rests between steep walls. Returns whether it has jumped.
bool recovery_jump_free(Agent *agent, const SideView *view);
