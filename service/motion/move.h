// Moves an agent toward a goal for the rest of the tick, by the agent's way of moving (see locomotion.h).
#pragma once

#include "service/motion/motion.h"

// Unless the result is MOVE_RUNNING, `motion.seconds_left` is free for another request.
MoveResult move_to(Agent *agent, MoveRequest request);

// Before the agent's actions: carries on with a move that no action may cut short.
void move_begin_tick(Agent *agent);

// After the agent's actions. An agent that is in a wall, and has not moved in this tick, walks out.
void move_end_tick(Agent *agent);

// Finds a route from the current position. The route may be stored in `points`, and lasts until the next
// route.
Route move_route(Agent *agent, Point goal, Point points[2]);

// Like move_route, but returns the route that move_to would take, which may be a cached route.
Route move_plan(Agent *agent, const MoveRequest *request, Point points[2]);
