// An agent waits only for one that is ahead and heads the same way, for a climber of the ladder that it will
// take, or for one of its own kind that has come to a stand at their target. A climber waits for no walker,
// and a standing agent for nobody, so no agents can wait in a circle. An agent passes through all others.
#include "service/motion/platform/queueing.h"

#include "service/motion/avoidance/nearest.h"
#include "service/motion/avoidance/neighbours.h"

// In shares of the distance at which two bodies touch. An agent that is farther to one side is not in the
// way, and one that is nearer is overlapped.
#define IN_THE_WAY 0.9

static Vec2 axis_of(Vec2 direction) {
    return direction.x == 0 ? (Vec2){0, copysign(1, direction.y)} : (Vec2){copysign(1, direction.x), 0};
}

static bool is_vertical(int heading) {
    return heading == steering_heading_of((Vec2){0, 1}) || heading == steering_heading_of((Vec2){0, -1});
}

void queueing_declare(Agent *agent, Vec2 direction) {
    if (!agent->monster->avoids)
        return;
    agent->memory.steering.heading = steering_heading_of(axis_of(direction));
    agent->memory.steering.route_left = monster_size(agent->monster);
}

static bool is_comrade(const Agent *agent, const Collider *other) {
    return other->agent && other->agent->monster == agent->monster &&
           compare_texts(agent->memory.target.id, other->agent->sense.target_before) == 0;
}

static bool stands_at_target(const Agent *agent, const Collider *other) {
    return other->heading == 0 && other->stands && agent->memory.target.id && is_comrade(agent, other);
}

static bool leads(const Agent *agent, const Collider *other, Vec2 axis, bool joins_ladder) {
    const Collider *self = agent->self->collider;
    double ahead = vec2_dot(axis, vec2_sub(other->at, agent->motion.at));
    if (!other->agent || other->agent->monster->mode != MODE_PLATFORM || ahead < -TOLERANCE)
        return false;
    // Of two agents at one place, the lower id leads.
    bool is_beside = ahead <= TOLERANCE && other->entity > self->entity;
    if (other->heading == steering_heading_of(axis))
        return !is_beside;
    if (axis.x != 0 && is_vertical(other->heading))
        return joins_ladder;
    return !is_beside && stands_at_target(agent, other) && axis.x * other->facing.x >= 0;
}

double queueing_room(Agent *agent, Vec2 direction, double run, bool joins_ladder) {
    if (!agent->monster->avoids)
        return INFINITY;
    double room = INFINITY;
    const Neighbours *near = neighbours_find(agent, run, run);
    for (const Neighbour *other = near->items; other < neighbours_end(near); other++) {
        Vec2 offset = vec2_sub(other->collider->at, agent->motion.at);
        if (other->collider->entity == agent->sense.target ||
            fabs(vec2_cross(direction, offset)) >= IN_THE_WAY * other->touching ||
            !leads(agent, other->collider, axis_of(direction), joins_ladder))
            continue;
        double gap = line_near_point(agent->motion.at, direction, other->collider->at, other->touching).enter;
        bool is_overlapped =
            gap < (IN_THE_WAY - 1) * other->touching && vec2_equal(other->collider->velocity, (Vec2){0, 0});
        room = min_of(room, is_overlapped ? gap : max_of(gap, 0));
    }
    return room;
}

bool queueing_blocks_landing(Agent *agent, Vec2 landing) {
    if (!agent->monster->avoids || !agent->memory.target.id)
        return false;
    Vec2 way = vec2_sub(landing, agent->motion.at);
    Nearest near;
    nearest_colliders(
        agent->world, agent->world->colliders->index,
        (NearestQuery){landing, IN_THE_WAY * agent->monster->radius, MAX_NEIGHBOURS, agent->self->collider},
        &near);
    for (int i = 0; i < near.count; i++) {
        const Collider *other = near.found[i].collider;
        bool waits_ahead = way.x * (other->at.x - agent->motion.at.x) > 0 && is_comrade(agent, other) &&
                           other->heading == steering_heading_of(axis_of(way)) &&
                           vec2_equal(other->velocity, (Vec2){0, 0});
        if (waits_ahead || stands_at_target(agent, other))
            return true;
    }
    return false;
}
