// Local avoidance: decides whether an agent can keep to its route among other agents, and if not, where it
// steps instead. It combines ORCA (orca.h) with hard spacing (neighbours.h), steering round standing agents
// (bypass.h) and stuck detection (stuck.h).
//
// Throughout this folder, the contact distance of two agents is the sum of their radii, and `run` is the
// farthest that an agent can move in the tick.
#pragma once

#include "service/motion/avoidance/neighbours.h"

typedef struct {
    MoveResult result;      // anything but MOVE_RUNNING means that the crowd has ended the request here
    bool leaves_route;      // the agent takes `step` instead of following its route
    bool is_damped;         // the agent must not undo its last step or turn at once
    Vec2 step;              // for the rest of the tick; walls and allowances may still shorten it
    Vec2 intent;            // the direction in which the agent is trying to go
    const Neighbours *near; // NULL if there is nobody to avoid
} Avoidance;

// Plans the agent's step, and updates its SteeringState for the next tick.
Avoidance avoid_plan(Agent *agent, const MoveRequest *request, Route route);

// Separation for an agent that has arrived. It moves only if it deeply overlaps another agent that can move,
// as when both spawn on one spot.
Avoidance avoid_overlap(Agent *agent, double speed);

// Returns how much of a straight step the other agents allow.
static inline double avoid_sweep(Agent *agent, const Avoidance *avoidance, Vec2 direction, double distance) {
    return avoidance->near ? neighbours_sweep(agent, avoidance->near, direction, distance) : distance;
}
