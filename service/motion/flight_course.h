// A flyer's courses on a navmesh or a raw level: straight to its goal where the air is open, and across the
// found links of its route. The course is remembered, since over a gap there is no floor to route from.
#pragma once

#include "service/motion/flight.h"

// Returns the point of the floor that a flyer's goal is over. Over a gap, that is a point in the air.
Point flight_ground_goal(const Agent *agent, Point goal);

// If the floor does not lead straight to the goal but the air does, makes that route in `points`.
bool flight_straight_route(const Agent *agent, Point goal, Point points[2], Route *route);

// Sets a course straight to the goal, or keeps the course that the flyer must finish. Returns false if it
// should follow a route instead.
bool flight_choose_course(Agent *agent, const MoveRequest *request);

// Sets a course across the route's first link, a found link, if the flyer is near its start. Returns false if
// it should keep to the route for this tick.
bool flight_take_link(Agent *agent, const MoveRequest *request, Route route);

// Follows the course. With MOVE_RUNNING and time left, the course has ended.
MoveResult flight_follow_course(Agent *agent, const MoveRequest *request);
