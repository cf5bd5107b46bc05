#include "service/world.h"

#include "service/base/hash.h"

#include "service/nav/trace.h"
#include "service/nav/walls.h"

#include <stdlib.h>

uint64_t world_team(const char *name) {
    return name ? hash_bytes(name, strlen(name), 0) : NOBODYS_TEAM;
}

const char *world_team_name(const Body *body) {
    return body->team ? body->team : body->is_agent ? AGENTS_TEAM : TARGETS_TEAM;
}

static int compare_with_entity(const void *id, const void *entity) {
    return strcmp(id, ((const Entity *)entity)->body->id);
}

// Many agents ask for the same few, so the last of each hash is tried first.
Entity *world_find(World *world, const char *id) {
    if (!id)
        return NULL;
    Entity **last = &world->own.last_found[hash_quickly(id) % COUNT_OF(world->own.last_found)];
    if (!*last || strcmp(id, (*last)->body->id) != 0)
        *last =
            bsearch(id, world->entities, (size_t)world->entity_count, sizeof(Entity), compare_with_entity);
    return *last;
}

void world_index_keys(World *world) {
    size_t count = (size_t)world->entity_count;
    if (world->by_key)
        return;
    world->by_key = NEW(world->work, KeyedEntity, count);
    for (size_t i = 0; i < count; i++)
        world->by_key[i] = (KeyedEntity){hash_wide_key(world->entities[i].body->id), &world->entities[i]};
    qsort(world->by_key, count, sizeof(KeyedEntity), mind_compare_keys);
}

Entity *world_find_key(World *world, uint64_t key) {
    world_index_keys(world);
    const KeyedEntity *found =
        bsearch(&key, world->by_key, (size_t)world->entity_count, sizeof(KeyedEntity), mind_compare_keys);
    return found ? found->entity : NULL;
}

void world_locate(World *world, Entity *entity) {
    const Map *map = world->map;
    entity->spot = map_locate_body(world->work, map, spot_point(entity->spot), entity->radius);
    if (!map_is_navmesh(map) && map_is_floor(map, entity->spot))
        entity->room = walls_room_at(world->work, map, entity->spot.position) - TOLERANCE;
}

bool world_is_on_floor_of(World *world, Entity *entity, Spot spot) {
    return !map_is_navmesh(world->map) ||
           map_is_one_floor(world->work, world->map, world_spot(world, entity), spot);
}

bool world_line_is_open(World *world, Entity *from, Entity *to) {
    Vec2 eye = world_spot(world, from).position, seen = world_spot(world, to).position;
    return world_rooms_meet(eye, from->room, seen, to->room) ||
           trace_line(world->work, &world->map->mesh, from->spot, to->spot, PASS_EYES);
}

Router *world_router(World *world, double radius) {
    WorldsOwn *own = &world->own;
    radius = map_clearance(world->map, radius);
    for (int i = own->routers.count - 1; i >= 0; i--, work_spend(world->work, 1))
        if (own->routers.items[i].radius == radius)
            return own->routers.items[i].router;
    Router *router = router_new(world->work, world->map, radius);
    router_share_index(router, radius > world->widest_indexed ? 0 : 1.0 / own->sharers);
    PUSH(world->work, &own->routers, (SizedRouter){radius, router});
    return router;
}

void world_close_routers(World *world) {
    for (int i = 0; i < world->own.routers.count; i++)
        router_close(world->own.routers.items[i].router);
    world->own.routers.count = 0;
}

void world_emit(World *world, Event event) {
    if (world->reply->events.count == MAX_EVENTS)
        work_give_up(world->work, WORK_PAST_OUTPUT_LIMIT);
    event.serial = world->reply->events.count;
    PUSH(world->work, &world->reply->events, event);
}

void world_add_problem(World *world, ProblemCode code, int index, const char *subject) {
    PUSH(world->work, &world->reply->problems, (Problem){code, index, subject});
}

void agent_emit(Agent *agent, Event event) {
    event.source = agent->posted->body.id;
    world_emit(agent->world, event);
}

uint64_t agent_stream(const Agent *agent) {
    const char *id = agent->posted->body.id;
    return hash_bytes(id, strlen(id), agent->world->snapshot->seed);
}

double agent_chance(const Agent *agent, uint64_t purpose) {
    return hash_fraction(hash_number(agent_stream(agent), agent->mind.draws), purpose);
}

double agent_draw(Agent *agent) {
    double drawn = agent_chance(agent, 0);
    agent->mind.draws++;
    return drawn;
}

Status agent_end_timed_action(const Agent *agent, Activity *activity, Duration spare) {
    activity->spare = spare < agent->world->dt ? spare : agent->world->dt;
    return STATUS_SUCCESS;
}
