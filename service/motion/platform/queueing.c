// An agent waits behind a platformer that heads the same way, and behind a comrade that stands at their
// target. Comrades, which share a monster and a target, also take turns where they leave a platform or land
// on one. An agent passes through all others.
//
// Only turn-taking can make agents wait in a circle. Each remembers its place in its queue, as one more than
// its leader's, in `deadlock_wait`. In a circle those numbers grow with every tick, until the agents stop
// taking turns.
#include "service/motion/platform/queueing.h"

#include "service/motion/avoidance/nearest.h"
#include "service/motion/avoidance/neighbours.h"

// In shares of the distance at which two bodies touch. An agent that is farther to one side is not in the
// way, and one that is nearer is overlapped.
#define IN_THE_WAY 0.9

enum { LAST_PLACE = 60 };

static Vec2 axis_of(Vec2 direction) {
    return direction.x == 0 ? (Vec2){0, copysign(1, direction.y)} : (Vec2){copysign(1, direction.x), 0};
}

void queueing_declare(Agent *agent, Vec2 direction) {
    if (!agent->monster->avoids)
        return;
    agent->memory.steering.heading = steering_heading_of(axis_of(direction));
    agent->memory.steering.route_left = monster_size(agent->monster);
}

static void queue_behind(Agent *agent, const Collider *leader) {
    int *place = &agent->memory.steering.deadlock_wait;
    if (leader->deadlock_wait >= *place)
        *place = leader->deadlock_wait < LAST_PLACE ? leader->deadlock_wait + 1 : LAST_PLACE;
}

static bool is_still(const Collider *collider) {
    return vec2_equal(collider->velocity, (Vec2){0, 0});
}

static bool is_comrade(const Agent *agent, const Collider *other) {
    return other->agent && other->agent->monster == agent->monster &&
           compare_texts(agent->memory.target.id, other->agent->sense.target_before) == 0;
}

static bool stands_at_target(const Agent *agent, const Collider *other) {
    return other->heading == 0 && other->stands && agent->memory.target.id && is_comrade(agent, other);
}

static bool takes_turns_with(const Agent *agent, const Collider *other) {
    return other->heading != 0 && other->deadlock_wait < LAST_PLACE && is_comrade(agent, other);
}

// Whether the other is ahead by that lead. Of two agents that are level, the lower id is ahead.
static bool is_ahead(const Agent *agent, const Collider *other, double lead) {
    return lead > TOLERANCE || (lead >= -TOLERANCE && other->entity < agent->self);
}

// Returns how far the agent may go on account of the other, or infinity.
static double gap_to(const Agent *agent, const Neighbour *neighbour, Vec2 direction, const Vec2 *exit) {
    const Collider *other = neighbour->collider;
    Vec2 at = agent->motion.at, axis = axis_of(direction), offset = vec2_sub(other->at, at);
    if (other->entity == agent->sense.target || !other->agent || other->agent->monster->mode != MODE_PLATFORM)
        return INFINITY;
    if (other->heading == steering_heading_of(axis) ||
        (stands_at_target(agent, other) && axis.x * other->facing.x >= 0))
        return is_ahead(agent, other, vec2_dot(axis, offset)) &&
                       fabs(vec2_cross(direction, offset)) < IN_THE_WAY * neighbour->touching
                   ? line_near_point(at, direction, other->at, neighbour->touching).enter
                   : INFINITY;
    if (!exit || !takes_turns_with(agent, other))
        return INFINITY;
    double own = vec2_distance(agent->self->collider->at, *exit), others = vec2_distance(other->at, *exit);
    bool is_gone =
        others >= neighbour->touching && vec2_dot(other->velocity, vec2_sub(*exit, other->at)) <= 0;
    return !is_gone && is_ahead(agent, other, own - others) ? vec2_distance(at, *exit) - neighbour->touching
                                                            : INFINITY;
}

double queueing_room(Agent *agent, Vec2 direction, double run, const Vec2 *exit) {
    if (!agent->monster->avoids)
        return INFINITY;
    double room = INFINITY;
    if (exit && vec2_distance(agent->motion.at, *exit) > run + 2 * agent->monster->radius)
        exit = NULL;
    // An agent that comes to the exit from the other side may be twice as far away.
    const Neighbours *near = neighbours_find(agent, exit ? 2 * (run + agent->monster->radius) : run, run);
    for (const Neighbour *other = near->items; other < neighbours_end(near); other++) {
        double gap = gap_to(agent, other, direction, exit);
        bool is_overlapped =
            gap < 0 && other->distance < IN_THE_WAY * other->touching && is_still(other->collider);
        room = min_of(room, is_overlapped ? gap : max_of(gap, 0));
        if (gap <= TOLERANCE && is_still(other->collider))
            queue_behind(agent, other->collider);
    }
    return room;
}

bool queueing_blocks_landing(Agent *agent, Vec2 landing) {
    if (!agent->monster->avoids || !agent->memory.target.id)
        return false;
    Nearest near;
    nearest_colliders(
        agent->world, agent->world->colliders->index,
        (NearestQuery){landing, IN_THE_WAY * agent->monster->radius, MAX_NEIGHBOURS, agent->self->collider},
        &near);
    for (int i = 0; i < near.count; i++) {
        const Collider *other = near.found[i].collider;
        bool waits_there = is_still(other) && takes_turns_with(agent, other) &&
                           vec2_distance(other->at, landing) < vec2_distance(other->at, agent->motion.at);
        if (waits_there || stands_at_target(agent, other)) {
            queue_behind(agent, other);
            return true;
        }
    }
    return false;
}
