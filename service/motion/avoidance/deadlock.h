// Deadlock detection, the last resort in a passage that is one agent wide. Two agents that have long been
// stuck head on pass through each other, since neither could back out without the whole line behind it.
// An ally never gives way, so an agent that an ally has long held up passes through the ally.
#pragma once

#include "service/motion/avoidance/preferred_velocity.h"

// The heading from the route's start to the point that is `distance` along the route.
int heading_along(Route route, double distance);

// Updates the heading and the deadlock timer in the agent's SteeringState. Returns whether the agent is
// waiting to pass through an ally.
bool deadlock_update(Agent *agent, const MoveRequest *request, Route route, const Neighbours *near);
