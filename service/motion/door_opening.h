// For a monster with `opens_doors`, whose routes lead through closed doors.
#pragma once

#include "service/motion/motion.h"

// Returns a closed door that the agent would open, and that its body would be within `reach` of at that
// point; or NULL.
const Door *door_opening_find_at(const Agent *agent, Point point, double reach);

// Returns the first such door that stops the agent within `most` along the route, and the distance to it; or
// NULL.
const Door *door_opening_find(const Agent *agent, Route route, double most, double *distance);

// Returns such a door that is over a link's exit, or too near it for the body; or NULL.
const Door *door_opening_find_at_exit(const Agent *agent, Point exit);

// Asks the game to open the door, and stands for the rest of the tick.
void door_opening_wait(Agent *agent, const Door *door);
