// An agent waits only behind an agent that faces the same way, so no two can wait for each other. It passes
// through all others.
#include "service/motion/avoidance/queue.h"

#include "service/motion/avoidance/arrival.h"
#include "service/motion/avoidance/neighbours.h"
#include "service/motion/locomotion.h"

static bool shares_target(const Agent *agent, const Agent *other) {
    return agent->memory.target.id && other->sense.target_before &&
           strcmp(agent->memory.target.id, other->sense.target_before) == 0;
}

static bool leads(const Agent *agent, const Neighbour *neighbour, double side) {
    const Collider *self = agent->self->collider, *other = neighbour->collider;
    double ahead = side * (other->at.x - self->at.x);
    // Of two agents at the same x, the lower id leads.
    if (neighbour->hidden || ahead < 0 || (ahead == 0 && other->entity > self->entity) ||
        fabs(other->at.y - self->at.y) >= neighbour->touching)
        return false;
    if (other->velocity.x != 0)
        return side * other->velocity.x > 0;
    return !collider_is_ally(other) && is_on_x_axis(other->agent->monster) && side * other->facing.x > 0 &&
           (!other->stands || shares_target(agent, other->agent));
}

double queue_distance_to_crowd(Agent *agent, const MoveRequest *request, double side) {
    if (!agent->monster->avoids || !request->stays || request->persists)
        return INFINITY;
    double run = request->speed * agent->world->snapshot->dt, way = INFINITY;
    const Neighbours *near = neighbours_find(agent, run, run);
    for (const Neighbour *other = near->items; other < neighbours_end(near); other++) {
        Vec2 at = other->collider->at;
        double ahead = side * (at.x - agent->motion.at.x), gap = max_of(ahead - other->touching, 0);
        bool is_before_goal = side * (request->goal.at.x - at.x) > request->stop_distance - other->touching;
        if (other->collider->stands && !other->hidden && ahead > 0 && gap < way && is_before_goal &&
            fabs(at.y - agent->motion.at.y) < other->touching && arrival_is_queued(agent, request, at.x))
            way = gap;
    }
    return way;
}

double queue_distance_to_leader(Agent *agent, double side, double speed) {
    if (!agent->monster->avoids)
        return INFINITY;
    double run = speed * agent->world->snapshot->dt, room = INFINITY;
    const Neighbours *near = neighbours_find(agent, run, run);
    for (const Neighbour *other = near->items; other < neighbours_end(near); other++)
        if (leads(agent, other, side))
            room = min_of(room, side * (other->collider->at.x - agent->motion.at.x) - other->touching);
    return max_of(room, 0);
}
