// Queues of platformers, on the ground and at ladders.
#pragma once

#include "service/motion/motion.h"

// Notes the way that the agent means to go, which is how others tell whether they are behind it.
void queueing_declare(Agent *agent, Vec2 direction);

// Returns how far the agent may go before it touches an agent that it must wait behind. The result is below 0
// if it overlaps such an agent that is not moving. `joins_ladder` says that its walk ends at a ladder.
double queueing_room(Agent *agent, Vec2 direction, double run, bool joins_ladder);

// Whether a queue that the agent would join has no room at the point where the agent would land.
bool queueing_blocks_landing(Agent *agent, Vec2 landing);
