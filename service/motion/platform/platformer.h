// The way of moving for `"mode": "platform"`. These are the questions that actions ask of it besides its
// Locomotion's, and are only for an agent that is_platformer.
#pragma once

#include "service/motion/motion.h"

// Returns the length of the route to the body, or to where a skill can hit it; or infinity.
double platformer_distance(Agent *agent, const Placement *body);

// Finds where to stand to attack the target. Returns false if there is no such point.
bool platformer_find_vantage(Agent *agent, const Placement *target, Point *found);

// Runs along the ground toward that side, until a wall or a ledge. Returns the distance.
double platformer_dash(Agent *agent, double side, double distance);

// Lets a dead agent fall to the ground, from a jump or a ladder.
void platformer_fall_dead(Agent *agent);

// Fills in the decision's `link` for an agent that does not move in this tick.
void platformer_report(Agent *agent);
