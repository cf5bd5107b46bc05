// A body as avoidance sees it: a disc, with its state as the tick began. The body is an agent, or an *ally*:
// a target on some agent's team, or on a team that is allied with it.
#pragma once

#include "service/tick/agent.h"

// A collider is fixed once its agent has thought, so the order of acting does not matter.
struct Collider {
    Vec2 at;
    double radius, room; // as in Entity
    Vec2 velocity, facing;
    Vec2 course;       // the direction that decides the right of way
    double route_left; // infinite if unknown
    // Priority, lowest first: `route_left`, reduced for a long-stuck agent so that a stream cannot shut it
    // out.
    double rank;
    SteeringMode mode;
    const Agent *agent; // NULL for an ally
    Entity *entity;
    const Entity *leader;       // the body that the agent follows, or NULL
    double area_each;           // roughly the ground area for each body in this agent's vicinity
    int heading, deadlock_wait; // as in SteeringState
    Duration delay;             // as in Delay
    bool starves;               // as in Delay
    bool stands;                // the agent is not moving, and is not trying to
    bool gives_way;             // the agent does its share of avoiding
    bool is_off_ground;         // the agent is on a link or in a jump, so nobody avoids it
    bool is_selective;          // it is an ally, a flyer, a follower or leaving a link: not all avoid it
    bool leaves_link;           // it is leaving the end of `link_end`, and not queueing there
    unsigned link_end;          // twice a link's index, and one more for its `to`, plus 1; or 0
};

static inline bool collider_is_ally(const Collider *collider) {
    return !collider->agent;
}

static inline bool collider_flies(const Collider *collider) {
    return collider->agent && collider->agent->monster->mode == MODE_FLY;
}

// Whether the two headings differ by well over a right angle.
static inline bool colliders_are_opposed(const Collider *one, const Collider *other) {
    unsigned apart = (unsigned)(one->heading - other->heading) % HEADINGS;
    return (one->heading != 0) & (other->heading != 0) & (apart > HEADINGS / 4) &
           (apart < HEADINGS - HEADINGS / 4);
}

// The lower rank has priority, and then the lower id.
static inline bool collider_has_priority(const Collider *one, const Collider *other) {
    return (one->rank < other->rank) | ((one->rank == other->rank) & (one->entity < other->entity));
}
