// Moves an agent away from its subject.
#pragma once

#include "service/motion/motion.h"

// Returns the distance to the target's last known position; for a side-scroller, along x.
double flee_gap(const Agent *agent);

// The agent arrives at `distance` from the target, and is blocked once it is cornered. If `watch` is not
// NULL, the agent goes only to positions where that request can stop.
MoveResult flee_walk(Agent *agent, double distance, double speed, const MoveRequest *watch);
