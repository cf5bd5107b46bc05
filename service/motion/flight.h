// A flyer's height. Its Locomotion moves it over the floor as it would a walker, and flight then gives that
// way its heights. flight_course.h takes it where there is no floor to follow.
#pragma once

#include "service/motion/flight_height.h"

// A flight is worked out in steps of at most this many seconds, so that a long tick gives the same way.
#define FLIGHT_STEP 0.1

enum { MAX_FLIGHT_STEPS = 256 };

// Before the agent thinks: finds the floor under it.
void flight_begin_tick(Agent *agent);

// Gives heights to the way that the agent has gone since the last call, up to that time in the tick. Returns
// false if a ceiling held it back, and it is then where it had to wait.
bool flight_catch_up(Agent *agent, double seconds);

// Moves the flyer in a straight line, which takes that long. Returns the floor under it, or the void.
Spot flight_move(Agent *agent, Point to, double seconds);

// A flyer takes a designer's link on a navmesh as a walker does, so it must land first. This catches up.
bool flight_has_landed(Agent *agent);

// Call after each advance along such a link.
void flight_follow_link(Agent *agent);

// After the last action, and before motion_finish. MotionState's `height` is then the flyer's own.
void flight_end_tick(Agent *agent);
