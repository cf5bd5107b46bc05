#include "service/motion/avoidance/collider_set.h"

#include "service/base/angle.h"
#include "service/memory/record.h"
#include "service/motion/avoidance/nearest.h"
#include "service/motion/locomotion.h"

// An agent that is bypassing standing agents ranks as nearer its goal, by this many times the distance that
// it has lost.
#define BYPASS_PRIORITY 2

void colliders_begin(World *world) {
    world->colliders = NEW(world->work, ColliderSet, 1);
    world->colliders->colliders =
        work_bytes(world->work, (size_t)world->snapshot->agent_count * sizeof(Collider));
}

void colliders_add(Agent *agent, int number, bool may_move) {
    ColliderSet *colliders = agent->world->colliders;
    SteeringState *last = &agent->motion.last_steering;
    *last = agent->memory.steering;
    agent->memory.steering = (SteeringState){0};
    // A posted velocity is rounded as `memory` rounds it, so that posting the reply's velocity back changes
    // nothing.
    if (agent->posted->body.has_velocity)
        last->velocity = record_round_velocity(agent_ground_of(agent, agent->posted->body.velocity));
    bool on_its_way = may_move && (last->route_left > 0 || agent->posted->memory.size == 0);
    bool rests = may_move && last->mode == STEER_RESTING;
    Collider *collider = &colliders->colliders[number];
    agent->self->collider = collider;
    *collider = (Collider){.at = agent->self->spot.position,
                           .radius = agent->monster->radius,
                           .room = agent->self->room,
                           .velocity = last->velocity,
                           .route_left = may_move && last->route_left > 0 ? last->route_left : INFINITY,
                           .facing = agent->turn.posted_facing,
                           .agent = agent,
                           .entity = agent->self,
                           .heading = may_move && !rests ? last->heading : 0,
                           .deadlock_wait = last->deadlock_wait,
                           .delay = last->delay.time,
                           .starves = last->delay.starves,
                           .stands = vec2_equal(last->velocity, (Vec2){0, 0}) && (rests || !on_its_way),
                           .mode = may_move ? last->mode : STEER_DIRECT,
                           .gives_way = may_move && agent->monster->avoids && !is_on_x_axis(agent->monster)};
    // A vehicle turns to give way. If that turn changed the right of way, it would turn straight back.
    collider->course = collider->heading != 0 && is_forward_only(agent)
                           ? angle_rotate((Vec2){1, 0}, 360.0 / HEADINGS * (collider->heading - 1))
                           : collider->facing;
    bool goes_round = collider->mode == STEER_LEFT || collider->mode == STEER_RIGHT;
    double lost = goes_round ? duration_seconds(last->stuck_time) * agent->stats->speed : 0;
    collider->rank = collider->route_left - BYPASS_PRIORITY * lost;
}

void colliders_build_index(World *world) {
    world->colliders->index = collider_index_build(world);
}

double colliders_footprint(World *world, Vec2 centre, double radius) {
    return collider_index_footprint(world->work, world->colliders->index, 0, centre, radius);
}

bool colliders_any_near(Agent *agent, Vec2 point, double distance) {
    Nearest search;
    nearest_colliders(agent->world, agent->world->colliders->index,
                      (NearestQuery){point, distance, 1, agent->self->collider}, &search);
    return search.count > 0;
}

bool colliders_moving_at_corner(Agent *agent, const Wall *wall, double distance) {
    World *world = agent->world;
    const Collider **last = &world->batch.movers[wall->edge % COUNT_OF(world->batch.movers)];
    NearestQuery query = {wall->line.to, distance, .self = agent->self->collider};
    *last = nearby_mover(world, world->colliders->index, query, *last);
    return *last;
}
