// The goals of a platformer's `flee` and `wander`. Each is a place that the agent can come back from.
#pragma once

#include "service/motion/motion.h"

// Returns the nearest place at least `safe` from the threat, by a way that does not lead past the threat; or
// else the farthest such place. If `watch` is not NULL, that request must be able to stop there.
Point roaming_flee_goal(Agent *agent, Vec2 threat, double safe, const MoveRequest *watch);

// Returns where a body that is put at that position comes to stand.
Vec2 roaming_ground_under(const Agent *agent, Vec3 position);

// Moves the goal down to the ground. Returns false if there is none that the agent can come back from.
bool roaming_ground_goal(const Agent *agent, Vec2 *goal);
