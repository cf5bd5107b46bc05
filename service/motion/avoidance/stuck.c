// An agent goes round standing agents for as long as that may bring it nearer. Then it presses straight in,
// slides into a notch, and rests there. Later arrivals see it as standing, so a crowd settles from the middle
// outward.
#include "service/motion/avoidance/stuck.h"

#include "service/motion/avoidance/constraints.h"

// An agent stops going round after the time to walk TIMEOUT_ROUTES times the rest of its route, plus
// TIMEOUT_RADII radii.
#define TIMEOUT_ROUTES 4
#define TIMEOUT_RADII 8

// The stuck timer runs at the agent's share of its full speed, since a jam says little about the way round,
// but never slower than this.
#define MIN_TIMER_RATE 0.25

// The timer's rate while an agent is stalled with both sides blocked.
#define SHUT_OUT_TIMER_RATE 2

// Progress takes this many times its walking time off the timer.
#define PROGRESS_CREDIT 2

// The timeout scales with the density of agents nearer to the goal. The scale is 1 at USUAL_DENSITY, more in
// a thinner crowd, and MIN_TIMEOUT_SCALE at FULL_DENSITY, which is a settled crowd.
#define FULL_DENSITY 0.7
#define USUAL_DENSITY 0.45
#define MIN_TIMEOUT_SCALE 0.05

// The scale for an agent that would plug a door. It is finite, since there may be no room beyond the door.
#define DOORWAY_TIMEOUT_SCALE 12

// In a crowd at its goal, an agent settles where it is after the time to walk this many times the rest of its
// route.
#define SETTLE_AFTER 6
#define SETTLE_BY_WALL_AFTER 2

// An agent stops pressing after this many radii of progress with nobody in its way.
#define STOP_PRESSING_AFTER 2

// An agent may miss a waypoint by WIDENING times the distance that it has lost, up to WIDEST_PASS radii.
#define WIDENING 0.25
#define WIDEST_PASS 8

// An agent is stalled under this share of its speed. After the time to walk JAMMED_AFTER radii stalled, it
// shuffles for the time to walk SHUFFLE radii.
#define STALLED 0.1
#define JAMMED_AFTER 14
#define SHUFFLE 2

// Two agents touch within this many contact distances.
#define CONTACT 1.05

// In the agent's radii. It rests when it can slide less than RESTING_SLIDE, and wakes when it can slide
// WAKING_SLIDE.
#define RESTING_SLIDE 0.1
#define WAKING_SLIDE 0.4

// How far the agent could have walked in its `stuck_time`.
static double lost_distance(const Agent *agent, const PreferredVelocity *pref) {
    return duration_seconds(agent->memory.steering.stuck_time) * pref->speed;
}

static double timeout_scale(const Agent *agent, const PreferredVelocity *pref) {
    if (!pref->last_leg)
        return 1;
    // Agents stop at their stop distance, which leaves the middle empty.
    double hole = max_of(motion_stop_distance(pref->request, 1) - agent->monster->radius, 0);
    double ground = max_of(pref->route_left * pref->route_left - hole * hole, NO_DISTANCE);
    double density = colliders_footprint(agent->world, pref->request->goal.at, pref->route_left) / ground;
    return max_of((FULL_DENSITY - density) / (FULL_DENSITY - USUAL_DENSITY), MIN_TIMEOUT_SCALE);
}

static bool has_timed_out(const Agent *agent, const PreferredVelocity *pref, double stuck_time) {
    double timeout =
        (TIMEOUT_ROUTES * pref->route_left + TIMEOUT_RADII * monster_size(agent->monster)) / pref->speed;
    return stuck_time > MIN_TIMEOUT_SCALE * timeout &&
           stuck_time > (pref->is_in_doorway ? DOORWAY_TIMEOUT_SCALE : timeout_scale(agent, pref)) * timeout;
}

// A queue of moving agents will clear, so waiting in it does not count toward the timeout. Near a waypoint it
// does count, since the agent may pass wide.
static bool is_queuing(const Agent *agent, const PreferredVelocity *pref) {
    return !pref->near->any_stands &&
           (pref->request->stays || pref->to_arrival > WIDEST_PASS * agent->monster->radius);
}

// The timer of a queuing agent. It runs on through a shuffle, and then restarts.
static Duration time_stalled(const Agent *agent, double speed) {
    const SteeringState *last = &agent->motion.last_steering;
    double before = duration_seconds(last->stuck_time), sizes = before * speed / monster_size(agent->monster);
    bool runs_on =
        sizes > JAMMED_AFTER ? sizes < JAMMED_AFTER + SHUFFLE : vec2_length(last->velocity) < STALLED * speed;
    return runs_on ? duration_of(before + agent->world->snapshot->dt) : 0;
}

bool stuck_has_new_goal(const Agent *agent, const PreferredVelocity *pref) {
    double before = agent->motion.last_steering.route_left;
    return before == 0 || fabs(before - agent->memory.steering.route_left) >
                              2 * (monster_size(agent->monster) + pref->speed * agent->world->snapshot->dt);
}

void stuck_update(Agent *agent, const PreferredVelocity *pref, bool blocked) {
    const SteeringState *last = &agent->motion.last_steering;
    SteeringState *steering = &agent->memory.steering;
    *steering = (SteeringState){.route_left = memory_round_distance(agent->monster, pref->route_left)};
    double dt = agent->world->snapshot->dt, size = monster_size(agent->monster);
    double progress = last->route_left - steering->route_left,
           stuck_time = duration_seconds(last->stuck_time);
    if (stuck_has_new_goal(agent, pref))
        return;
    steering->deflected = last->deflected;
    if (last->mode >= STEER_PRESSING) {
        // While the agent presses, the timer counts progress instead.
        steering->stuck_time = blocked ? 0 : duration_of(stuck_time + progress / pref->speed);
        bool relieved = lost_distance(agent, pref) > STOP_PRESSING_AFTER * size;
        *steering = relieved ? (SteeringState){.route_left = steering->route_left} : *steering;
        steering->mode = relieved ? STEER_DIRECT : last->mode;
        return;
    }
    if (is_queuing(agent, pref)) {
        steering->stuck_time = time_stalled(agent, pref->speed);
        return;
    }
    double pace = vec2_length(last->velocity) / pref->speed;
    bool is_shut_out = blocked && last->mode == STEER_DIRECT && pace < STALLED && !is_forward_only(agent);
    double rate = is_shut_out            ? SHUT_OUT_TIMER_RATE
                  : pref->request->stays ? clamp(pace, MIN_TIMER_RATE, 1)
                                         : 1;
    stuck_time += rate * dt - PROGRESS_CREDIT * progress / pref->speed;
    bool gives_up = blocked && has_timed_out(agent, pref, stuck_time);
    steering->mode = gives_up ? STEER_PRESSING : blocked ? last->mode : STEER_DIRECT;
    steering->stuck_time = gives_up ? 0 : duration_of(stuck_time);
}

bool stuck_is_jammed(const Agent *agent, const PreferredVelocity *pref) {
    return is_queuing(agent, pref) &&
           lost_distance(agent, pref) > JAMMED_AFTER * monster_size(agent->monster);
}

static bool touches_standing(const Agent *agent, const Neighbour *neighbour) {
    return neighbour->collider->stands && !neighbour->hidden &&
           vec2_distance(agent->motion.at, neighbour->collider->at) <= CONTACT * neighbour->touching;
}

// Whether the neighbour stands so that no position within `reach` of the route's end is free.
static bool occupies(const Neighbour *other, const PreferredVelocity *pref, double reach) {
    return other->collider->stands && !other->hidden &&
           vec2_distance(other->collider->at, pref->end) + reach < other->touching;
}

static double arrival_radius(const PreferredVelocity *pref) {
    return pref->route_left - pref->to_arrival + pref->request->slack;
}

double stuck_distance_to_occupant(const Agent *agent, const PreferredVelocity *pref) {
    for (const Neighbour *other = pref->near->items; other < neighbours_end(pref->near); other++)
        if (!pref->request->persists && occupies(other, pref, arrival_radius(pref)))
            return max_of(vec2_distance(agent->motion.at, other->collider->at) - other->touching, 0);
    return INFINITY;
}

bool stuck_is_near_enough(const Agent *agent, const PreferredVelocity *pref) {
    if (pref->request->persists)
        return false;
    const SteeringState *steering = &agent->memory.steering;
    double reach = steering->mode >= STEER_PRESSING ? 0 : arrival_radius(pref);
    for (const Neighbour *other = pref->near->items; other < neighbours_end(pref->near); other++)
        if (touches_standing(agent, other) && occupies(other, pref, reach))
            return true;
    double width = WIDENING * duration_seconds(steering->stuck_time) * pref->speed;
    return !pref->request->stays && steering->deflected &&
           vec2_distance(agent->motion.at, pref->end) >= pref->route_left - TOLERANCE &&
           pref->to_arrival < min_of(width, WIDEST_PASS * agent->monster->radius);
}

static bool touches_any_standing(const Agent *agent, const Neighbours *near) {
    for (const Neighbour *other = near->items; other < neighbours_end(near); other++)
        if (touches_standing(agent, other))
            return true;
    return false;
}

bool stuck_should_settle(const Agent *agent, const PreferredVelocity *pref, bool is_stuck) {
    const SteeringState *last = &agent->motion.last_steering, *steering = &agent->memory.steering;
    if (!touches_any_standing(agent, pref->near))
        return false;
    if (steering->mode >= STEER_PRESSING)
        return last->mode >= STEER_PRESSING && vec2_length(last->velocity) < STALLED * pref->speed;
    double routes = lost_distance(agent, pref) / (pref->route_left + monster_size(agent->monster));
    if (routes >= SETTLE_AFTER)
        return true;
    bool is_cornered = is_stuck && !motion_has_room(agent, monster_size(agent->monster));
    // Walls make the ground round the goal look emptier than it is, so the usual timeout would never come.
    return !pref->is_in_doorway && (is_cornered || routes >= SETTLE_BY_WALL_AFTER) &&
           walls_distance(agent->world->work, agent->map, pref->end) < pref->route_left;
}

bool stuck_is_parked(const Agent *agent, const PreferredVelocity *pref) {
    return is_forward_only(agent) && pref->last_leg && pref->route_left <= agent->monster->radius &&
           (agent->motion.last_steering.mode == STEER_RESTING ||
            lost_distance(agent, pref) > SETTLE_AFTER * monster_size(agent->monster));
}

// An agent rests only against an agent that stands by choice or rests nearer to the goal, so two agents
// cannot keep each other resting.
static bool has_support(const Agent *agent, const Neighbours *near) {
    for (const Neighbour *other = near->items; other < neighbours_end(near); other++)
        if (touches_standing(agent, other) &&
            (other->collider->mode != STEER_RESTING ||
             other->collider->route_left < agent->self->collider->route_left))
            return true;
    return false;
}

static bool holds_its_place(const Agent *agent, const Collider *other) {
    return other->stands ||
           (other->mode == STEER_PRESSING && collider_has_priority(other, agent->self->collider));
}

Vec2 stuck_press_in(Agent *agent, const PreferredVelocity *pref) {
    double size = monster_size(agent->monster);
    Vec2 probe = vec2_scale(pref->direction, min_of(size, pref->route_left));
    Constraints planes;
    planes.count = 0;
    constraints_add_walls(&planes, agent, probe, size);
    for (const Neighbour *other = pref->near->items; other < neighbours_end(pref->near); other++)
        if (!other->hidden && holds_its_place(agent, other->collider))
            constraints_add(&planes, other->toward, other->distance - other->touching);
    Vec2 slide = constraints_solve(&planes, probe);
    SteeringState *steering = &agent->memory.steering;
    double least = size * (steering->mode == STEER_RESTING ? WAKING_SLIDE : RESTING_SLIDE);
    steering->mode =
        vec2_length(slide) < least && has_support(agent, pref->near) ? STEER_RESTING : STEER_PRESSING;
    return slide;
}
