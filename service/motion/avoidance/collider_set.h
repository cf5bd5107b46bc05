// The colliders of all living agents and their allies, and questions about how crowded a place is.
#pragma once

#include "service/motion/avoidance/collider_index.h"

struct ColliderSet {
    Collider *colliders; // by the agents' numbers
    ColliderIndex *index;
};

// A tick calls these in order. Each living agent is added once it is located and has thought, with a unique
// `number` under the count of agents. Adding also resets its SteeringState. The index, which adds the allies,
// is built before any agent moves.
void colliders_begin(World *world);
void colliders_add(Agent *agent, int number, bool may_move);
void colliders_build_index(World *world);

// Approximates the sum of the squared radii of the agents in a circle.
double colliders_footprint(World *world, Vec2 centre, double radius);

// Whether the edge of another agent's body is within that distance of the point.
bool colliders_any_near(Agent *agent, Vec2 point, double distance);

// Whether another agent that is not standing is within that distance of the corner at the wall's end.
bool colliders_moving_at_corner(Agent *agent, const Wall *wall, double distance);
