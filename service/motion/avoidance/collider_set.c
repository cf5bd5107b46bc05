#include "service/motion/avoidance/collider_set.h"

#include "service/base/angle.h"
#include "service/memory/record.h"
#include "service/motion/avoidance/nearest.h"
#include "service/motion/locomotion.h"
#include "service/tick/relations.h"

#include <stdlib.h>

// An agent that is bypassing standing agents ranks as nearer its goal, by this many times the distance that
// it has lost.
#define BYPASS_PRIORITY 2

// In radii a second. A physics engine leaves a standing body with a small velocity.
#define STILL_SPEED 0.2

void colliders_begin(World *world) {
    world->colliders = NEW(world->work, ColliderSet, 1);
    world->colliders->colliders =
        work_bytes(world->work, (size_t)world->snapshot->agent_count * sizeof(Collider));
}

// Only a pick of the brain's own can be an allied agent.
static const Entity *leader_of(const Agent *agent) {
    const ActiveNodes *running = &agent->memory.brain.running;
    for (int i = 0; i < running->count; i++) {
        const Node *node = &agent->monster->nodes[running->items[i].node];
        if (node->on >= FIRST_OWN_PICK && (node->type->traits & FOLLOWS))
            return agent->memory.picks.own[node->on - FIRST_OWN_PICK].subject.entity;
    }
    return NULL;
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
                           .gives_way = may_move && agent->monster->avoids && !faces_along_x(agent),
                           .is_off_ground = agent->memory.crossing.stage == LINK_ENTERED ||
                                            stance_is_airborne(agent->memory.platform.stance),
                           .is_selective = agent->monster->mode == MODE_FLY};
    if (agent->monster->pick_count > 0) {
        collider->leader = leader_of(agent);
        collider->is_selective |= collider->leader != NULL;
    }
    const LinkCrossing *crossing = &agent->memory.crossing;
    if (crossing->stage != LINK_NONE) {
        collider->leaves_link = crossing->stage == LINK_BEHIND;
        collider->is_selective |= collider->leaves_link;
        collider->link_end =
            1U + 2U * (unsigned)crossing->index + (crossing->is_reversed != collider->leaves_link);
    }
    // A vehicle turns to give way. If that turn changed the right of way, it would turn straight back.
    collider->course = collider->heading != 0 && is_forward_only(agent)
                           ? angle_rotate((Vec2){1, 0}, 360.0 / HEADINGS * (collider->heading - 1))
                           : collider->facing;
    bool goes_round = collider->mode == STEER_LEFT || collider->mode == STEER_RIGHT;
    double lost = goes_round ? duration_seconds(last->stuck_time) * agent->stats->speed : 0;
    collider->rank = collider->route_left - BYPASS_PRIORITY * lost;
}

static void add_ally(World *world, Entity *target) {
    Vec2 at = world_spot(world, target).position,
         velocity = ground_of(world->map->plane, target->body->velocity);
    bool stands = vec2_length(velocity) <= STILL_SPEED * target->radius;
    Vec2 course = vec2_unit_or(velocity, (Vec2){1, 0});
    target->collider = NEW(world->work, Collider, 1);
    *target->collider = (Collider){.at = at,
                                   .radius = target->radius,
                                   .room = target->room,
                                   .velocity = stands ? (Vec2){0, 0} : velocity,
                                   .facing = course,
                                   .course = course,
                                   .route_left = INFINITY,
                                   .rank = INFINITY,
                                   .entity = target,
                                   .stands = stands,
                                   .is_selective = true};
}

// Returns the index of the first item whose key is not less than `key`.
static int first_with_key(const KeyedEntity *sorted, int count, uint64_t key) {
    int low = 0;
    for (int high = count; low < high;) {
        int middle = (low + high) / 2;
        if (sorted[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// `targets` is sorted by bloc.
static void add_allies_in(World *world, const KeyedEntity *targets, int count, uint64_t bloc) {
    for (int i = first_with_key(targets, count, bloc);
         i < count && targets[i].key == bloc && !targets[i].entity->collider; i++)
        add_ally(world, targets[i].entity);
}

// Gives a collider to each living target that is an ally of an agent with a collider.
static void add_allies(World *world) {
    const Entity *end = world->entities + world->entity_count;
    LIST(KeyedEntity) targets = {0};
    for (Entity *entity = world->entities; entity < end; entity++)
        if (!entity->collider && entity->alive && !entity->body->is_agent)
            PUSH(world->work, &targets, (KeyedEntity){relations_bloc(world, entity->team), entity});
    if (targets.count == 0)
        return;
    qsort(targets.items, (size_t)targets.count, sizeof(KeyedEntity), compare_keys);
    KeyList teams = {0}, blocs = {0};
    for (const Entity *entity = world->entities; entity < end; entity++)
        if (entity->collider && entity->monster &&
            (teams.count == 0 || entity->team != teams.items[teams.count - 1]))
            PUSH(world->work, &teams, entity->team);
    if (world->relations && teams.count > 1)
        qsort(teams.items, (size_t)teams.count, sizeof *teams.items, compare_keys);
    for (int i = 0; i < teams.count; i++) {
        if (i > 0 && teams.items[i] == teams.items[i - 1])
            continue;
        add_allies_in(world, targets.items, targets.count, relations_bloc(world, teams.items[i]));
        relations_list_allied_blocs(world, teams.items[i], &blocs);
        for (int j = 0; j < blocs.count; j++)
            add_allies_in(world, targets.items, targets.count, blocs.items[j]);
    }
}

void colliders_build_index(World *world) {
    if (world->snapshot->target_count > 0)
        add_allies(world);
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
