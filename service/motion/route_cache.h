// Caches the next corners of an agent's route in `memory`, and decides when the route must be found again.
#pragma once

#include "service/motion/motion.h"

// Returns a route from the current position. The route is exact for as far as this tick can go, and has about
// the right length, but later points may be left out. It lasts until the next route.
Route route_cache_find(Agent *agent, const MoveRequest *request);
