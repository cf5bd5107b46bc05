#include "service/combat/velocities.h"

#include "service/base/hash.h"
#include "service/combat/shot_filter.h"
#include "service/memory/memory.h"
#include "service/nav/line_of_sight.h"
#include "service/nav/raycast.h"
#include "service/sense/spatial_index.h"

// A body counts as teleported if it moved faster than both limits: in its own radii a second, and in
// multiples of the shot's speed.
#define FASTEST_IN_RADII 40
#define FASTEST_IN_SHOTS 2

// A body's velocity is measured in one tick, and the shot may meet the body in the next.
#define TICKS_AHEAD 2

typedef struct {
    World *world;
    const SpatialIndex *spatial;
    const Velocities *velocities;
    Vec2 at;
    ShotFilter filter;
    double speed, splash;
    double seconds; // how far ahead the search looks
    const Entity *nearest[MAX_TRACKED];
    double distances[MAX_TRACKED];
    int count;
} NearestSearch;

static bool has_no_posted_velocity(const Entity *entity) {
    return !entity->body->is_agent && !entity->body->has_velocity;
}

static double speed_of(const Projectile *shot) {
    return vec3_distance(shot->velocity, (Vec3){0, 0, 0});
}

static double fastest_run(double shot_speed, double radius) {
    return max_of(FASTEST_IN_SHOTS * shot_speed, FASTEST_IN_RADII * radius);
}

Entity *velocities_of_tracked(World *world, const Projectile *shot, const ShotMemory *memory, int index,
                              Vec3 *velocity) {
    Entity *entity = world_find_key(world, memory->tracked[index].key);
    if (!entity || !entity->alive || !has_no_posted_velocity(entity))
        return NULL;
    Vec3 then = memory->tracked[index].position, now = entity->body->position;
    double seconds = duration_seconds(memory->last_tick);
    *velocity =
        memory_is_same_position(then, now) ? (Vec3){0, 0, 0} : vec3_scale(vec3_sub(now, then), 1 / seconds);
    return vec3_distance(then, now) <= seconds * fastest_run(speed_of(shot), entity->radius) ? entity : NULL;
}

// Shortens a velocity at the first wall. A player who pushes against a wall may be posted as moving through
// it.
static Vec3 within_walls(World *world, Entity *entity, Vec3 velocity) {
    const Map *map = world->map;
    Vec2 run = vec2_scale(ground_of(map->plane, velocity), world->snapshot->dt);
    if (vec2_equal(run, (Vec2){0, 0}))
        return velocity;
    Placement from = world_placement(world, entity);
    if (vec2_length(run) < entity->room)
        return velocity;
    // A navmesh's edge is short of the real wall, so a body may run along outside the mesh.
    if (map_is_navmesh(map) && !map->collision) {
        Placement after = world_placement_after(world, entity, velocity, world->snapshot->dt);
        from.spot = line_of_sight_spot(world->work, map, &from);
        if (line_of_sight(world->work, map, &from, 0, &after))
            return velocity;
    }
    from.point.height += map->collision ? from.height / 2 : 0;
    Point to = {vec2_in_bounds(vec2_add(from.point.at, run)), from.point.height};
    double share = min_of(raycast(world->work, map, &from, to).share, 1);
    return world_of(map->plane, vec2_scale(ground_of(map->plane, velocity), share),
                    height_of(map->plane, velocity));
}

static bool are_alike(const World *world, const Velocities *velocities, const Entity *a, const Entity *b) {
    return vec2_equal(a->spot.position, b->spot.position) &&
           vec3_distance(a->body->position, b->body->position) == 0 && a->radius == b->radius &&
           a->body->is_agent == b->body->is_agent && world_height_of(world, a) == world_height_of(world, b) &&
           vec3_distance(velocities->of_entity[a - world->entities],
                         velocities->of_entity[b - world->entities]) == 0;
}

static NodeMotion join(const World *world, const Velocities *velocities, NodeMotion a, NodeMotion b) {
    return (NodeMotion){box_union(a.velocities, b.velocities), max_of(a.steepest, b.steepest),
                        max_of(a.tallest, b.tallest), a.has_unposted || b.has_unposted,
                        a.pile && b.pile && are_alike(world, velocities, a.pile, b.pile) ? a.pile : NULL};
}

static NodeMotion motion_of(const World *world, const Velocities *velocities, Entity *entity) {
    Point speed = point_of(world->map->plane, velocities->of_entity[entity - world->entities]);
    return (NodeMotion){{speed.at, speed.at},
                        fabs(speed.height),
                        world_height_of(world, entity),
                        has_no_posted_velocity(entity),
                        entity};
}

static Vec3 velocity_of(World *world, Entity *entity, Vec3 tracked) {
    const Body *body = entity->body;
    const Decision *decision = body->is_agent ? &world->reply->decisions[body->index] : NULL;
    return decision && decision->speed > 0
               ? decision->velocity
               : within_walls(world, entity, body->has_velocity ? body->velocity : tracked);
}

// Returns false if every body under the node has another stance to the team.
static bool summarise(World *world, Velocities *velocities, int index, uint64_t team, Stances stances) {
    const SpatialIndex *spatial = spatial_index(world);
    const BoxNode *node = &spatial->tree.nodes[index];
    NodeMotion *motions = velocities->of_node, *motion = &motions[index];
    if (!teams_match(world, spatial->summaries[index].teams, team, stances))
        return false;
    if (node->second) {
        bool has_first = summarise(world, velocities, index + 1, team, stances),
             has_second = summarise(world, velocities, node->second, team, stances);
        *motion = has_first && has_second ? join(world, velocities, motions[index + 1], motions[node->second])
                                          : motions[has_first ? index + 1 : node->second];
        motion->pile = has_first && has_second ? motion->pile : NULL;
        return true;
    }
    for (int i = 0; i < node->count; i++) {
        Entity *entity = spatial->members[spatial->tree.items[node->first + i]];
        Vec3 *velocity = &velocities->of_entity[entity - world->entities];
        *velocity = velocity_of(world, entity, *velocity);
        NodeMotion own = motion_of(world, velocities, entity);
        *motion = i == 0 ? own : join(world, velocities, *motion, own);
    }
    return true;
}

Velocities velocities_of(World *world, const ShotMemory *memories, uint64_t team, Stances stances) {
    int node_count = spatial_index(world)->tree.node_count;
    Velocities velocities = {NEW(world->work, Vec3, world->entity_count),
                             NEW(world->work, NodeMotion, node_count), 0};
    for (int i = 0; i < world->snapshot->projectile_count; i++) {
        for (int tracked = 0; tracked < memories[i].tracked_count; tracked++) {
            Vec3 velocity;
            const Entity *entity = velocities_of_tracked(world, &world->snapshot->projectiles[i],
                                                         &memories[i], tracked, &velocity);
            if (entity)
                velocities.of_entity[entity - world->entities] = velocity;
        }
    }
    if (node_count > 0 && summarise(world, &velocities, 0, team, stances)) {
        Box all = velocities.of_node[0].velocities;
        velocities.fastest =
            vec2_length((Vec2){max_of(-all.low.x, all.high.x), max_of(-all.low.y, all.high.y)});
    }
    return velocities;
}

static double farthest_worth_tracking(const NearestSearch *search, double radius) {
    double reach = max_of(radius, search->splash) +
                   search->seconds * (search->speed + fastest_run(search->speed, radius));
    return search->count == MAX_TRACKED ? min_of(reach, search->distances[MAX_TRACKED - 1]) : reach;
}

static void offer(NearestSearch *search, const Entity *entity) {
    double distance = vec2_distance(search->at, entity->spot.position);
    if (!shot_filter_affects(search->world, &search->filter, entity) || !has_no_posted_velocity(entity) ||
        distance >= farthest_worth_tracking(search, entity->radius))
        return;
    search->count += search->count < MAX_TRACKED;
    int slot = search->count - 1;
    for (; slot > 0 && distance < search->distances[slot - 1]; slot--) {
        search->nearest[slot] = search->nearest[slot - 1];
        search->distances[slot] = search->distances[slot - 1];
    }
    search->nearest[slot] = entity;
    search->distances[slot] = distance;
}

static double distance_to_node(const NearestSearch *search, int index) {
    return vec2_distance(search->at, box_nearest(search->spatial->tree.nodes[index].box, search->at));
}

static void search_under(NearestSearch *search, int index) {
    const SpatialIndex *spatial = search->spatial;
    const BoxNode *node = &spatial->tree.nodes[index];
    if (!search->velocities->of_node[index].has_unposted ||
        !teams_match(search->world, spatial->summaries[index].teams, search->filter.team,
                     search->filter.stances) ||
        distance_to_node(search, index) >= farthest_worth_tracking(search, spatial->summaries[index].widest))
        return;
    work_spend(search->world->work, 8);
    if (!node->second) {
        for (int i = node->first; i < node->first + node->count; i++)
            offer(search, spatial->members[spatial->tree.items[i]]);
        return;
    }
    bool second_is_nearer = distance_to_node(search, node->second) < distance_to_node(search, index + 1);
    search_under(search, second_is_nearer ? node->second : index + 1);
    search_under(search, second_is_nearer ? index + 1 : node->second);
}

void velocities_track(World *world, const Velocities *velocities, const Projectile *shot,
                      ShotMemory *memory) {
    // Whether a navmesh's edge stops a shot depends on the bodies that it would meet much later.
    bool looks_far = map_is_navmesh(world->map) && !world->map->collision;
    NearestSearch search = {world,
                            spatial_index(world),
                            velocities,
                            ground_of(world->map->plane, shot->position),
                            shot_filter_of(world, shot, memory),
                            speed_of(shot),
                            shot->splash,
                            .seconds = TICKS_AHEAD * world->snapshot->dt + (looks_far ? shot->life : 0)};
    if (search.spatial->tree.node_count > 0)
        search_under(&search, 0);
    memory->last_tick = world->dt;
    memory->tracked_count = search.count;
    for (int i = 0; i < search.count; i++)
        memory->tracked[i] =
            (Tracked){hash_wide_key(search.nearest[i]->body->id), search.nearest[i]->body->position};
}
