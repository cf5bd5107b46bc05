// Chance in where an agent goes.
#pragma once

#include "service/world.h"

// Random floor within `radius` of its home, to be sought at that height; home itself if it finds none.
Vec2 wander_goal(Agent *agent, double radius);

// Degrees, at most `most` either way, that change smoothly as `clock` runs. It runs the clock.
double wander_sway(Agent *agent, Duration *clock, double most);
