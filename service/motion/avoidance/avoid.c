// The chosen step is the nearest to the preferred step that meets two kinds of constraint. Hard constraints,
// from walls and from neighbours' allowances, keep bodies apart. Soft constraints, from ORCA, make agents
// turn early and smoothly, and are dropped when an agent must step aside.
#include "service/motion/avoidance/avoid.h"

#include "service/base/angle.h"
#include "service/motion/avoidance/arrival.h"
#include "service/motion/avoidance/bypass.h"
#include "service/motion/avoidance/deadlock.h"
#include "service/motion/avoidance/doorway.h"
#include "service/motion/avoidance/orca.h"
#include "service/motion/avoidance/starvation.h"
#include "service/motion/avoidance/stuck.h"

// How far an agent looks for neighbours, in its radii.
#define NEIGHBOUR_RANGE 8

// An agent that loses more than this share of its step to others veers right, by VEER times the excess.
#define UNNOTICED_LOSS 0.1
#define VEER 1.25

// The veer is dropped if it leaves less than this share of the step, as veering into a wall can.
#define MIN_AFTER_VEER 0.25

// The spread of a shuffle's direction, in degrees to either side of straight back.
#define SHUFFLE_SPREAD 120

// An agent that advances by less than this share of its preferred step is held up.
#define MIN_PROGRESS 0.1

// Agents that have arrived move apart within this share of the contact distance. It is under MIN_SPACING, so
// an agent that walks up can never dislodge them.
#define OVERLAP 0.85

// A damped agent's velocity lags its steering, by the time to walk this many radii.
#define LAG 0.8

// In seconds. Longer ticks are too slow to look like vibration, and damping would waste whole ticks.
#define MAX_DAMPED_DT 0.25

_Static_assert(2 * MAX_NEIGHBOURS + MAX_WALL_CONSTRAINTS + 1 <= MAX_CONSTRAINTS, "every constraint must fit");

static Vec2 clamp_length(Vec2 step, double most) {
    double length = vec2_length(step);
    return length > most ? vec2_scale(step, most / length) : step;
}

static void add_hard_constraints(Constraints *planes, const Agent *agent, const Neighbours *near, Vec2 pref,
                                 double run) {
    constraints_add_walls(planes, agent, pref, run);
    for (int i = 0; i < near->count; i++) {
        double left = neighbour_allowance_left(agent, &near->items[i]);
        if (left < run)
            constraints_add(planes, near->items[i].toward, left);
    }
}

// Keeping right turns a jam into a roundabout, and two opposed streams into two lanes. In a queue for a door
// it would only sweep everyone to one side.
static bool keeps_right(const Agent *agent, const PreferredVelocity *pref) {
    if (agent->memory.steering.mode != STEER_DIRECT)
        return false;
    if (pref->last_leg && !pref->near->any_stands && !doorway_is_ahead(agent, pref))
        return true;
    for (const Neighbour *other = pref->near->items; other < neighbours_end(pref->near); other++)
        if (!other->collider->stands && !other->hidden && vec2_dot(other->toward, pref->direction) > 0 &&
            colliders_are_opposed(agent->self->collider, other->collider))
            return true;
    return false;
}

// A random step back or sideways, to break a jam. The draw stays the same while the agent hardly moves.
static Vec2 shuffle(const Agent *agent, const PreferredVelocity *pref) {
    double drawn = agent_random(agent, (uint64_t)(2 * pref->route_left / monster_size(agent->monster)));
    return vec2_scale(angle_rotate(pref->direction, SHUFFLE_SPREAD * (2 * drawn - 1)), -pref->run);
}

// An agent that is settling among standing agents needs exact steps to find its place.
static bool needs_damping(const Agent *agent, const PreferredVelocity *pref) {
    return agent->motion.last_steering.deflected && agent->world->snapshot->dt <= MAX_DAMPED_DT &&
           !(pref->request->stays && pref->near->any_stands);
}

// Neighbours react to each other a tick late, so undamped steps overshoot and a dense crowd vibrates. A
// walker also comes to a stop before it reverses. A vehicle's turn rate already does that.
static Vec2 damp(const Agent *agent, const PreferredVelocity *pref, Constraints *planes, Vec2 step) {
    Vec2 last = vec2_scale(agent->self->collider->velocity, agent->motion.seconds_left);
    double lag = LAG * monster_size(agent->monster);
    if (!is_forward_only(agent))
        constraints_add(planes, vec2_scale(vec2_unit_or(last, last), -1), 0);
    return constraints_solve(
        planes, clamp_length(vec2_along(step, vec2_sub(last, step), lag / (lag + pref->run)), pref->run));
}

static void steer(Agent *agent, const PreferredVelocity *pref, Vec2 step, Avoidance *avoidance) {
    Constraints planes;
    planes.count = 0;
    Vec2 aside = orca_add_constraints(&planes, agent, pref);
    if (stuck_is_jammed(agent, pref))
        aside = vec2_add(aside, shuffle(agent, pref));
    bool steps_aside = !vec2_equal(aside, (Vec2){0, 0});
    avoidance->is_damped = needs_damping(agent, pref);
    bool reverses = avoidance->is_damped && !is_forward_only(agent) &&
                    vec2_dot(agent->self->collider->velocity, step) < 0;
    avoidance->leaves_route |= steps_aside || reverses || !pref->is_safe || !constraints_allow(&planes, step);
    if (!avoidance->leaves_route)
        return;
    int soft_count = planes.count;
    add_hard_constraints(&planes, agent, pref->near, step, pref->run);
    avoidance->step = constraints_solve(&planes, step);
    double square = vec2_dot(step, step);
    double loss = square > 0 ? 1 - vec2_dot(avoidance->step, step) / square - UNNOTICED_LOSS : 0;
    if (loss > 0 && keeps_right(agent, pref)) {
        Vec2 veered = constraints_solve(
            &planes, clamp_length(vec2_along(step, vec2_left(step), -VEER * loss), sqrt(square)));
        if (vec2_length(veered) > MIN_AFTER_VEER * vec2_length(avoidance->step))
            avoidance->step = veered;
    }
    for (int i = 0; i < soft_count; i++)
        planes.items[i].most = INFINITY;
    if (steps_aside)
        avoidance->step =
            constraints_solve(&planes, clamp_length(vec2_add(avoidance->step, aside), pref->run));
    if (avoidance->is_damped)
        avoidance->step = damp(agent, pref, &planes, avoidance->step);
}

// The step that the agent would take if its only neighbours were the standing ones.
static Vec2 step_past_standing(Agent *agent, const PreferredVelocity *pref, bool blocked,
                               Avoidance *avoidance) {
    SteeringState *steering = &agent->memory.steering;
    double length = min_of(pref->run, pref->route_left);
    if (steering->mode >= STEER_PRESSING) {
        Vec2 slide = stuck_press_in(agent, pref);
        avoidance->leaves_route = blocked || steering->mode == STEER_RESTING;
        if (steering->mode == STEER_RESTING)
            return (Vec2){0, 0};
        avoidance->intent = vec2_unit_or(slide, avoidance->intent);
        length = min_of(length, vec2_length(slide));
    } else if (blocked) {
        steering->mode = bypass_find(agent, pref->near, &avoidance->intent, pref->look_ahead, pref->speed);
        avoidance->leaves_route = steering->mode != STEER_DIRECT;
    }
    return avoidance->leaves_route ? vec2_scale(avoidance->intent, length) : pref->step;
}

static bool may_avoid(Agent *agent, double speed) {
    return agent->monster->avoids && speed > 0 &&
           (agent->motion.walked > 0 || map_is_floor(agent->map, *agent->motion.start));
}

// Whether the agent has found its place in a crowd at the goal.
static bool has_settled(Agent *agent, Route route, const PreferredVelocity *pref, bool blocked) {
    SteeringMode mode = agent->memory.steering.mode;
    return stuck_is_parked(agent, pref) ||
           ((mode == STEER_RESTING || stuck_should_settle(agent, pref, blocked && mode == STEER_DIRECT)) &&
            arrival_is_crowded(agent, pref->request, route));
}

static Avoidance plan_among(Agent *agent, const MoveRequest *request, Route route, const Neighbours *near) {
    PreferredVelocity pref = preferred_velocity_of(agent, request, route, near);
    Avoidance avoidance = {.near = near, .intent = pref.direction};
    if (pref.route_left <= NO_DISTANCE)
        return avoidance;
    SteeringState *steering = &agent->memory.steering;
    pref.look_ahead = min_of(pref.look_ahead, stuck_distance_to_occupant(agent, &pref));
    SteeringMode side = doorway_make_way(agent, &pref);
    avoidance.intent = pref.direction;
    bool blocked = bypass_is_needed(agent, near, pref.direction, pref.look_ahead);
    stuck_update(agent, &pref, blocked);
    if (side != STEER_DIRECT && steering->mode < STEER_PRESSING)
        steering->mode = side;
    bool waits_for_ally = deadlock_update(agent, request, route, near);
    starvation_update(agent, route, &pref);
    if (stuck_is_near_enough(agent, &pref)) {
        steering->mode = steering->mode >= STEER_PRESSING ? STEER_RESTING : STEER_DIRECT;
        avoidance.result = arrival_is_at_end(agent, request, route) ? MOVE_ARRIVED : MOVE_BLOCKED;
        return avoidance;
    }
    Vec2 step = step_past_standing(agent, &pref, blocked, &avoidance);
    if (request->stays && !request->persists && has_settled(agent, route, &pref, blocked)) {
        steering->mode = STEER_RESTING;
        avoidance.result = MOVE_ARRIVED;
        return avoidance;
    }
    // A resting agent would give up, and so would the agents behind it.
    if (steering->mode == STEER_RESTING && waits_for_ally)
        steering->mode = STEER_PRESSING;
    if (steering->mode == STEER_RESTING)
        avoidance.result = request->persists ? MOVE_RUNNING : MOVE_BLOCKED;
    else
        steer(agent, &pref, step, &avoidance);
    steering->deflected |= avoidance.leaves_route;
    if (avoidance.leaves_route && route.complete && request->slack > 0 &&
        pref.to_arrival <= request->slack * (1 - STOP_MARGIN) &&
        vec2_dot(avoidance.step, pref.direction) < MIN_PROGRESS * vec2_length(pref.step))
        avoidance.result = MOVE_ARRIVED;
    return avoidance;
}

Avoidance avoid_plan(Agent *agent, const MoveRequest *request, Route route) {
    if (route.cramped || !may_avoid(agent, request->speed))
        return (Avoidance){0};
    agent->motion.approach = request->persists ? request->stop_distance : INFINITY;
    double run = request->speed * agent->world->snapshot->dt;
    const Neighbours *near =
        neighbours_find(agent, max_of(NEIGHBOUR_RANGE * agent->monster->radius, run / MIN_GAP_SHARE), run);
    // An agent that passes through all its neighbours lists none, but its timers must run on.
    if (near->count == 0 && !near->is_passing_through && !agent->motion.last_steering.delay.starves &&
        near->safe_run >= run - NO_DISTANCE)
        return (Avoidance){0};
    return plan_among(agent, request, route, near);
}

Avoidance avoid_overlap(Agent *agent, double speed) {
    if (!may_avoid(agent, speed))
        return (Avoidance){0};
    double run = speed * agent->motion.seconds_left;
    const Neighbours *near = neighbours_find(agent, -(1 - OVERLAP) * agent->monster->radius, run);
    Vec2 away = {0, 0};
    for (const Neighbour *other = near->items; other < neighbours_end(near); other++)
        if (other->collider->gives_way && !other->hidden && other->distance < OVERLAP * other->touching)
            away = vec2_along(away, other->toward, (other->distance - other->touching) / 2);
    if (vec2_equal(away, (Vec2){0, 0}))
        return (Avoidance){0};
    near = neighbours_find(agent, run / MIN_GAP_SHARE, run);
    Constraints planes;
    planes.count = 0;
    add_hard_constraints(&planes, agent, near, away, run);
    Vec2 step = constraints_solve(&planes, clamp_length(away, run));
    return (Avoidance){.leaves_route = true, .step = step, .intent = agent->memory.facing, .near = near};
}
