// An agent's nearest neighbours, and the hard spacing between them, in the manner of buffered Voronoi cells.
//
// Two agents split the gap between them, down to MIN_SPACING, into an allowance each. Both compute the split
// from the same posted state, so they cannot collide as long as each keeps within its own allowance.
#pragma once

#include "service/motion/avoidance/collider_set.h"
#include "service/motion/motion.h"

// An agent steers by this many of its nearest neighbours.
enum { MAX_NEIGHBOURS = 10 };

// No step takes two agents nearer than this share of the contact distance.
#define MIN_SPACING 0.9

// An agent does not try a gap between standing agents that needs less than this share of the contact
// distance.
#define TIGHTEST_GAP 0.95

// Agents with opposed headings hold each other up within this many contact distances.
#define HEAD_ON_RANGE 2.5

// An allowance is at least this share of the gap. So an agent beyond run / MIN_GAP_SHARE never limits a step.
#define MIN_GAP_SHARE 0.2

typedef struct {
    const Collider *collider;
    Vec2 toward;               // a unit vector, even if both agents are on one spot
    double distance, touching; // between the centres now, and at contact
    double allowance;          // how far the agent may move toward this neighbour in the tick
    bool hidden; // round a corner, or the agent's target: the agent keeps its distance, but does not steer
} Neighbour;

typedef struct {
    Neighbour items[MAX_NEIGHBOURS];
    int count;
    bool any_stands, any_ally;
    bool is_passing_through; // a close agent is left out, because the two are resolving a deadlock
    double safe_run;         // no step this short can exceed the allowance toward an unlisted agent
} Neighbours;

static inline const Neighbour *neighbours_end(const Neighbours *near) {
    return near->items + near->count;
}

// Lists the agents whose bodies are within `range` of this agent's posted body, nearest first. The list lasts
// until the next call.
const Neighbours *neighbours_find(Agent *agent, double range, double run);

// Returns how much of a straight step the allowances permit, toward both listed and unlisted agents.
double neighbours_sweep(Agent *agent, const Neighbours *near, Vec2 direction, double distance);

// What is left of an allowance after the agent's movement so far in this tick.
static inline double neighbour_allowance_left(const Agent *agent, const Neighbour *neighbour) {
    Vec2 so_far = vec2_sub(agent->motion.at, agent->self->spot.position);
    return max_of(neighbour->allowance - vec2_dot(neighbour->toward, so_far), 0);
}
