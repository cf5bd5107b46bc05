// How areas slow an agent down, or speed it up.
#pragma once

#include "service/motion/motion.h"

// Returns the steady speed that takes the agent as far along the route, in the rest of the tick, as the areas
// on the way do. So pace does not depend on `dt`. Only the route's first `most` counts.
double area_speed_along(const Agent *agent, const MoveRequest *request, Route route, double most);
