#include "service/motion/route_cache.h"

#include "service/base/hash.h"

// How far the agent may be pushed off its leg, in monster sizes, before it looks for a better route.
#define MAX_DRIFT 1

// A route shorter than this, in monster sizes, is quick to find again. It is kept only by a walker that has a
// corner to round and a goal that stays.
#define SHORT_ROUTE 32

// A route is kept until its goal has moved by this share of the route's length.
#define GOAL_SHARE 0.0625

// Doors may change on every tick. So after finding a route, an agent walks this share of it, or for this many
// seconds if that is less, before it heeds another change.
#define DOORS_SHARE 0.02
#define DOORS_SECONDS 0.8

// Hashes the walls, the clearance and a goal that stays. Never returns 0.
static uint32_t key_of(const Agent *agent, Point goal, bool goal_moves) {
    const Map *map = agent->world->map;
    double facts[] = {motion_clearance(agent), goal.at.x + 0.0, goal.at.y + 0.0,
                      map_is_navmesh(map) ? goal.height + 0.0 : 0};
    return (uint32_t)(hash_numbers(facts, goal_moves ? 1 : COUNT_OF(facts), map->key) % MAX_ROUTE_KEY) + 1;
}

static uint32_t doors_key_of(const Map *map) {
    return map->opened ? (uint32_t)(map->doors_key % MAX_DOORS_KEY) + 1 : 0;
}

static int goal_triangle(const Agent *agent, const MoveRequest *request) {
    const Placement *target = request->target;
    return (target && vec2_equal(target->point.at, request->goal.at)
                ? target->spot
                : map_locate(agent->world->work, agent->world->map, request->goal))
        .triangle;
}

// How far the goal has moved at least, by the way that it would have to walk.
static double goal_shift(const Agent *agent, const MoveRequest *request, const CachedRoute *kept) {
    const Map *map = agent->world->map;
    int now = goal_triangle(agent, request), then = kept->goal_triangle;
    if (then >= map->mesh.triangle_count || map_island(map, now) != map_island(map, then))
        return INFINITY;
    return map_island(map, now) == NONE ? vec2_distance(kept->goal, request->goal.at)
                                        : router_least_distance(map, then, kept->goal, now, request->goal.at);
}

static bool may_ignore_doors(const Agent *agent, const MoveRequest *request, const RouteCursor *cursor,
                             double length) {
    double walked = vec2_length(cursor->came_from) + cursor->rest - length;
    return !cursor->has_turned && !cursor->is_partial &&
           length > SHORT_ROUTE * monster_size(agent->monster) &&
           walked < min_of(DOORS_SHARE * length, DOORS_SECONDS * request->speed);
}

static bool resume(Agent *agent, const MoveRequest *request, Router *router, CachedRoute *kept,
                   Route *route) {
    World *world = agent->world;
    double size = monster_size(agent->monster);
    ResumeQuery query = {motion_point(agent),
                         request->goal,
                         kept->goal_moves ? kept->goal : request->goal.at,
                         request->speed * agent->motion.seconds_left,
                         motion_wall_distance(agent),
                         MAX_DRIFT * size};
    if (kept->key != key_of(agent, request->goal, kept->goal_moves) ||
        !map_is_floor(world->map, world_spot(world, agent->self)) ||
        !router_resume(router, &kept->cursor, &query, route))
        return false;
    bool doors_changed = kept->doors_key != doors_key_of(world->map);
    if (!kept->goal_moves && !doors_changed)
        return true;
    double length = route_length(route->points, route->count);
    return (!doors_changed || may_ignore_doors(agent, request, &kept->cursor, length)) &&
           (!kept->goal_moves ||
            (length > SHORT_ROUTE * size / 2 && goal_shift(agent, request, kept) < GOAL_SHARE * length));
}

static void keep(Agent *agent, const MoveRequest *request, const Router *router, Route route,
                 CachedRoute *kept) {
    bool is_long = route_length(route.points, route.count) > SHORT_ROUTE * monster_size(agent->monster);
    kept->key = 0;
    if (!(is_long ||
          (route.count > 2 && !request->goal_moves && agent->monster->locomotion->keeps_to_route)) ||
        !router_make_cursor(router, route, &kept->cursor))
        return;
    kept->key = key_of(agent, request->goal, request->goal_moves);
    kept->doors_key = doors_key_of(agent->world->map);
    kept->goal_moves = request->goal_moves;
    kept->goal = request->goal.at;
    kept->goal_triangle = request->goal_moves ? goal_triangle(agent, request) : 0;
}

Route route_cache_find(Agent *agent, const MoveRequest *request) {
    CachedRoute *kept = &agent->memory.cached_route;
    if (agent->world->map->corner_count == 0 && !agent->world->map->opened)
        return motion_route(agent, request->goal);
    Router *router = world_router(agent->world, motion_clearance(agent));
    agent->motion.uses_cached_route = true;
    Route route;
    if (kept->key != 0 && resume(agent, request, router, kept, &route)) {
        agent->motion.waypoint = route.points[1];
        return route;
    }
    route = motion_route(agent, request->goal);
    keep(agent, request, router, route, kept);
    return route;
}
