// Queues of platformers, on the ground and at ladders. Positions and directions are on the ground plane.
#pragma once

#include "service/motion/motion.h"

// Notes the way that the agent means to go, which is how others tell whether they are behind it.
void queueing_declare(Agent *agent, Vec2 direction);

// Returns how far the agent may go before it must wait. The result is below 0 if it overlaps an agent that it
// waits for, and that is not moving. `exit` is where it will leave its platform, or NULL.
double queueing_room(Agent *agent, Vec2 direction, double run, const Vec2 *exit);

// Whether a queue that the agent would join has no room at the point where the agent would land.
bool queueing_blocks_landing(Agent *agent, Vec2 landing);
