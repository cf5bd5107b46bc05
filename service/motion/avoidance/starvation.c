#include "service/motion/avoidance/starvation.h"

#include "service/motion/avoidance/deadlock.h"
#include "service/motion/avoidance/stuck.h"

// The delay grows while the agent is under this share of its speed.
#define SLOW 0.5

// In radii a second. A slower agent needs longer to get round others, so its delay grows in proportion.
#define FULL_RATE_SPEED 3

// Each radius of progress takes this many seconds off the delay. The credit is less inside another agent, so
// that the agent gets all the way through.
#define PROGRESS_CREDIT 0.5
#define PASSING_CREDIT 0.15

// An agent looks for oncoming traffic once its delay is this many seconds.
#define LOOK_AFTER 1

// Walls within this many of the agent's radii may be what keeps two streams from passing each other.
#define NEAR_WALL 4

// In the agent's radii. A neighbour's heading is compared with the route this far beyond the neighbour, so
// that agents that converge on one door do not count as oncoming.
#define LOOK_BEYOND 8

// Headings at least this many steps apart are oncoming.
enum { ONCOMING = HEADINGS / 2 - 1 };

// A wedge has at most MAX_WEDGED agents ahead, each under STALLED times the agent's speed.
enum { MAX_WEDGED = 2 };
#define STALLED 0.1

// In the agent's radii. This near to a goal where it will stay, a walker is settling, which stuck.c handles.
// Vehicles can still wedge each other there.
#define NEAR_GOAL 8

// The cap on the delay, in seconds. It bounds how long an agent goes on passing through once it is free.
#define MAX_DELAY 11

static bool is_stalled(const Collider *collider, double speed) {
    return collider->delay >= LONG_DELAY && vec2_length(collider->velocity) <= STALLED * speed;
}

// Whether a vehicle and the few ahead of it have locked each other at a corner. Behind a crowd, it has more
// ahead, and only needs to wait. A walker frees itself by shuffling back.
static bool is_wedged(const Agent *agent, const PreferredVelocity *pref) {
    if (!is_forward_only(agent) || agent->self->collider->delay < duration_of(MAX_DELAY) ||
        pref->near->any_stands)
        return false;
    int ahead = 0;
    for (const Neighbour *other = pref->near->items; other < neighbours_end(pref->near); other++) {
        bool is_ahead = vec2_dot(other->toward, pref->direction) > 0;
        if (is_ahead && !is_stalled(other->collider, pref->speed))
            return false;
        ahead += is_ahead;
    }
    return ahead > 0 && ahead <= MAX_WEDGED;
}

// Whether waiting may never end the delay.
static bool is_starving(const Agent *agent, Route route, const PreferredVelocity *pref) {
    double size = monster_size(agent->monster);
    if (motion_has_room(agent, NEAR_WALL * size))
        return false;
    for (const Neighbour *other = pref->near->items; other < neighbours_end(pref->near); other++) {
        int heading = heading_along(route, other->distance + LOOK_BEYOND * size);
        if (steering_headings_apart(heading, other->collider->heading) >= ONCOMING)
            return true;
    }
    return is_wedged(agent, pref);
}

static bool is_settling(const Agent *agent, const PreferredVelocity *pref) {
    return pref->request->stays && pref->last_leg &&
           (pref->near->any_stands ||
            (!is_forward_only(agent) && pref->to_arrival < NEAR_GOAL * agent->monster->radius));
}

// How much nearer to its goal the agent came in the last tick. A chaser's brisk advance counts as it is,
// since the target may be running away.
static double last_progress(const Agent *agent, const PreferredVelocity *pref) {
    const SteeringState *last = &agent->motion.last_steering;
    double gain = last->route_left - agent->memory.steering.route_left;
    double advance = vec2_dot(last->velocity, pref->direction);
    return advance > SLOW * pref->speed && pref->request->persists ? advance * agent->world->snapshot->dt
                                                                   : gain;
}

void starvation_update(Agent *agent, Route route, const PreferredVelocity *pref) {
    if (is_settling(agent, pref))
        return;
    const SteeringState *last = &agent->motion.last_steering;
    SteeringState *steering = &agent->memory.steering;
    // Only ground that the agent has not held before is progress, or it could be pushed to and fro for ever.
    double behind =
        stuck_has_new_goal(agent, pref) ? 0 : last->delay.ground_lost - last_progress(agent, pref);
    double size = monster_size(agent->monster);
    double credit = pref->near->is_passing_through ? PASSING_CREDIT : PROGRESS_CREDIT;
    double seconds = duration_seconds(last->delay.time) - credit * max_of(-behind, 0) / size;
    if (vec2_length(last->velocity) < SLOW * pref->speed)
        seconds += agent->world->snapshot->dt * min_of(pref->speed / (FULL_RATE_SPEED * size), 1);
    if (seconds <= 0)
        return;
    bool starves = last->delay.starves || (seconds > LOOK_AFTER && is_starving(agent, route, pref));
    steering->delay = (Delay){duration_of(min_of(seconds, MAX_DELAY)), max_of(behind, 0), starves};
}
