// Randomness in where an agent goes: the goals of `wander`, and the jitter of `chase`.
#pragma once

#include "service/tick/agent.h"

// How far from the centre the route to a goal may lead, in multiples of the wander radius.
#define WANDER_ROUTE_BOUND 2

// Returns a random floor point within `radius` of the centre `around`, at that height, whose route keeps
// within that bound. Returns the centre itself if no such point is found.
Vec2 wander_goal(Agent *agent, Vec3 around, double radius);

// Advances `clock`, and returns an angle that changes smoothly with it, of at most `most` degrees either way.
double wander_jitter(Agent *agent, Duration *clock, double most);
