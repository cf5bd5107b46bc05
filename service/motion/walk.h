// Moves an agent along its route for what is left of the tick.
#pragma once

#include "service/motion/stride.h"

// Unless it is still under way, the stride's `seconds_left` is free for another errand.
WalkResult walk_to(Agent *agent, Errand errand);

// Does nothing unless the agent has stood still in one this tick.
void walk_out_of_wall(Agent *agent);

// The length of its route to the goal; infinite if it cannot come within `touching` with no wall between.
double walk_distance(Agent *agent, Point goal, double touching);
