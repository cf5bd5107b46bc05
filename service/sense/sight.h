// What an agent sees: range, cone and walls.
#pragma once

#include "service/world.h"

// Whether it sees the other, living and not hidden, within `range`.
bool sight_sees(Agent *agent, Entity *other, double range);

// The nearest enemy that it sees, and of equals the lowest id; NULL if none.
Entity *sight_nearest_enemy(Agent *agent);
