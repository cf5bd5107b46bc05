#include "service/tick/world.h"

#include "service/base/hash.h"
#include "service/nav/walls.h"

uint64_t world_team(const char *name) {
    return name ? hash_bytes(name, strlen(name), 0) : NOBODYS_TEAM;
}

const char *world_team_name(const Body *body) {
    return body->team ? body->team : body->is_agent ? AGENTS_TEAM : TARGETS_TEAM;
}

static size_t count_slots(const World *world) {
    return (size_t)4 << (31 - __builtin_clz((unsigned)world->entity_count | 1));
}

// Linear probing. Returns the slot with that key and, unless `id` is NULL, that id; or else an empty slot.
static KeyedEntity *slot_for(World *world, uint64_t key, const char *id) {
    for (size_t index = key, mask = count_slots(world) - 1;; index++, work_spend(world->work, 1)) {
        KeyedEntity *slot = &world->by_key[index & mask];
        if (!slot->entity || (slot->key == key && (!id || strcmp(id, slot->entity->body->id) == 0)))
            return slot;
    }
}

void world_index_ids(World *world) {
    if (world->by_key)
        return;
    world->by_key = NEW(world->work, KeyedEntity, count_slots(world));
    for (Entity *entity = world->entities; entity < world->entities + world->entity_count; entity++) {
        uint64_t key = hash_wide_key(entity->body->id);
        *slot_for(world, key, entity->body->id) = (KeyedEntity){key, entity};
    }
}

Entity *world_find(World *world, const char *id) {
    if (!id)
        return NULL;
    world_index_ids(world);
    return slot_for(world, hash_wide_key(id), id)->entity;
}

Entity *world_find_key(World *world, uint64_t key) {
    world_index_ids(world);
    return slot_for(world, key, NULL)->entity;
}

void world_locate_on(World *world, const Map *map, Entity *entity) {
    entity->room = 0;
    Point point = spot_point(entity->spot);
    entity->spot = map_is_navmesh(map) && entity_flies(entity)
                       ? placement_locate_flyer(world->work, map, point)
                       : map_locate_body(world->work, map, point, placement_overhang(map, entity->radius));
    if (!map_is_navmesh(map) && map_is_floor(map, entity->spot))
        entity->room = walls_distance(world->work, map, entity->spot.position) - TOLERANCE;
}

bool world_is_on_floor_of(World *world, Entity *entity, Spot spot) {
    return !map_is_navmesh(world->map) ||
           map_is_same_floor(world->work, world->map, world_spot(world, entity), spot);
}

double world_height_of(const World *world, const Entity *entity) {
    double given =
        entity->body->height > 0 || !entity->monster ? entity->body->height : entity->monster->height;
    return given > 0 ? given : placement_usual_height(world->map, entity->radius);
}

Placement world_placement(World *world, Entity *entity) {
    return (Placement){point_of(world->map->plane, entity->body->position), world_spot(world, entity),
                       entity->radius, world_height_of(world, entity), entity->body->is_agent};
}

Placement world_placement_after(World *world, Entity *entity, Vec3 velocity, double seconds) {
    Placement now = world_placement(world, entity);
    Point step = point_of(world->map->plane, vec3_scale(velocity, seconds));
    Point then = {vec2_in_bounds(vec2_add(now.point.at, step.at)), now.point.height + step.height};
    return vec2_equal(then.at, now.point.at) && step.height == 0
               ? now
               : placement_of(world->work, world->map, then, now.radius, now.height);
}

Router *world_router(World *world, const MapView *view, double radius) {
    BatchState *own = &world->batch;
    const Router *beside = NULL;
    radius = map_clearance(world->map, radius);
    for (int i = own->routers.count - 1; i >= 0; i--, work_spend(world->work, 1)) {
        const SizedRouter *known = &own->routers.items[i];
        if (known->radius == radius && known->view->filter_key == view->filter_key)
            return known->router;
        beside = known->view->for_routes == view->for_routes ? known->router : beside;
    }
    Router *router = router_new_filtered(world->work, view->for_routes, radius, view->filter, beside);
    PUSH(world->work, &own->routers, (SizedRouter){view, radius, router});
    return router;
}

void world_emit(World *world, Event event) {
    if (world->reply->events.count == MAX_EVENTS)
        work_abort(world->work, WORK_PAST_OUTPUT_LIMIT);
    event.serial = world->reply->events.count;
    PUSH(world->work, &world->reply->events, event);
}

void world_land_effect(World *world, Effect effect) {
    if (world->reply->effects.count == MAX_EVENTS)
        work_abort(world->work, WORK_PAST_OUTPUT_LIMIT);
    PUSH(world->work, &world->reply->effects, effect);
}

void world_add_problem(World *world, ProblemCode code, int index, const char *subject) {
    PUSH(world->work, &world->reply->problems, (Problem){code, index, .subject = subject});
}
