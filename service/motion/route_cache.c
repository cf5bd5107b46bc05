#include "service/motion/route_cache.h"

#include "service/base/convex.h"
#include "service/base/hash.h"
#include "service/motion/common_goals.h"
#include "service/nav/trace.h"

// How far the agent may be pushed off its leg, in monster sizes, before it looks for a better route.
#define MAX_DRIFT 1

// A route shorter than this, in monster sizes, is quick to find again. It is kept only by a walker that has a
// corner to round and a goal that stays.
#define SHORT_ROUTE 32

// A route is kept until its goal has moved by this share of the route's length.
#define GOAL_SHARE 0.125

// The way to a wall's other side may part early from the old way, and so waste twice the goal's move. A goal
// that has crossed a wall, or has stopped, is therefore allowed only this share of the route's length.
#define CROSSING_SHARE 0.025

// A walk of more than this many times the straight distance goes round a wall.
#define DETOUR_RATIO 1.25

// Doors may change on every tick. So after finding a route, an agent walks this share of the least distance
// to its goal, or for MAX_DOORS_WAIT if that is less, before it heeds another change.
#define DOORS_SHARE 0.02

// A change of obstacles may concern thousands of agents. Each heeds it after a random part of this share of
// its route, or of MAX_DOORS_WAIT if that is less, so that they do not all plan on one tick.
#define STAGGER_SHARE 0.1

// Hashes the stored map's walls, the filter, the clearance and a goal that stays. Never returns 0.
static uint32_t key_of(const Agent *agent, Point goal, bool goal_moves) {
    const Map *map = agent->world->snapshot->map;
    double facts[] = {motion_clearance(agent), goal.at.x + 0.0, goal.at.y + 0.0,
                      map_is_navmesh(map) ? goal.height + 0.0 : 0};
    uint64_t seed = map->key + agent->view->filter_key;
    return (uint32_t)(hash_numbers(facts, goal_moves ? 1 : COUNT_OF(facts), seed) % MAX_ROUTE_KEY) + 1;
}

static uint32_t doors_key_of(const Map *map) {
    return map->opened || map->obstacles_key
               ? (uint32_t)((map->doors_key + map->obstacles_key) % MAX_DOORS_KEY) + 1
               : 0;
}

static const Map *route_map(const Agent *agent) {
    return agent->view->for_routes;
}

static int goal_triangle(const Agent *agent, const MoveRequest *request) {
    const Placement *target = request->target;
    return (target && vec2_equal(target->point.at, request->goal.at)
                ? target->spot
                : map_locate(agent->world->work, agent->map, request->goal))
        .triangle;
}

static bool are_joined(const Mesh *mesh, int triangle, int other) {
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        int twin = edge_cross(mesh, edge, PASS_WALK);
        if (twin != NONE && twin / 3 == other)
            return true;
    }
    return triangle == other;
}

// Where the goal was when the route was found. The memory has that position only coarsely, perhaps beyond a
// thin wall, and has no height.
static Point planned_goal(const Map *map, const CachedRoute *kept) {
    const Mesh *mesh = &map->mesh;
    int triangle = kept->goal_triangle;
    if (map_is_navmesh(map) && triangle == mesh_void(mesh))
        return (Point){vec2_in_bounds(kept->goal), 0};
    Convex outline = {.count = 3};
    for (int i = 0; i < 3; i++)
        outline.points[i] = lattice_position(edge_start(mesh, 3 * triangle + i));
    Vec2 at = convex_nearest(&outline, vec2_in_bounds(kept->goal));
    return (Point){at, map_is_navmesh(map) ? slope_height_within(mesh_slope(mesh, triangle), at) : 0};
}

// Whether the goal is still near where it was when the route was found. A lower bound on its move will do for
// a goal that walks. A goal that skips triangles may have jumped a wall.
static bool goal_stays_near(const Agent *agent, const MoveRequest *request, CachedRoute *kept,
                            double length) {
    const Map *map = route_map(agent);
    int now = goal_triangle(agent, request), then = kept->goal_triangle, last = kept->last_triangle;
    kept->last_triangle = now;
    if (then >= map->mesh.triangle_count || map_island(map, now) != map_island(map, then) ||
        router_least_distance(map, then, kept->goal, now, request->goal.at) >=
            (request->goal_moves ? GOAL_SHARE : CROSSING_SHARE) * length)
        return false;
    if (are_joined(&map->mesh, now, last))
        return true;
    double most = max_of(CROSSING_SHARE * length, DETOUR_RATIO * vec2_distance(kept->goal, request->goal.at));
    return router_distance(motion_router(agent, 0), planned_goal(map, kept), request->goal, most) < most;
}

// The same for a route from a flow field, whose map may have other triangles on each tick.
static bool goal_stays_in_view(const Agent *agent, const MoveRequest *request, const CachedRoute *kept,
                               double length) {
    Work *work = agent->world->work;
    const Map *map = route_map(agent);
    Point planned = {vec2_in_bounds(kept->goal),
                     map_is_navmesh(map) ? kept->goal_height : request->goal.height};
    double moved = point_distance(planned, request->goal);
    if (moved <= 2 * monster_size(agent->monster) / PLACE_PARTS)
        return true;
    return moved < (request->goal_moves ? GOAL_SHARE : CROSSING_SHARE) * length &&
           trace_line(work, &map->mesh, map_locate_body(work, map, planned, agent->monster->radius),
                      map_locate_body(work, map, request->goal, agent->monster->radius), PASS_WALK);
}

// Whether the agent may keep its route, though doors or obstacles may have changed.
static bool may_keep(const Agent *agent, const MoveRequest *request, CachedRoute *kept) {
    if (kept->doors_key != doors_key_of(route_map(agent)) && kept->cursor.places && !kept->is_stale) {
        double length = kept->cursor.count > 0 ? kept->cursor.rest : 0;
        double most = min_of(STAGGER_SHARE * (length + vec2_length(kept->cursor.came_from)) /
                                 max_of(request->speed, TOLERANCE),
                             duration_seconds(MAX_DOORS_WAIT));
        kept->doors_wait = duration_of(most * hash_fraction(agent_random_stream(agent), kept->doors_key));
        kept->is_stale = true;
    }
    return (kept->doors_key == doors_key_of(route_map(agent)) && !kept->is_stale) || kept->doors_wait > 0;
}

// The farthest that the agent may walk in the rest of the tick.
static double run_of(const Agent *agent, const MoveRequest *request) {
    return request->speed * agent->view->top_speed * agent->motion.seconds_left;
}

static double floor_height(const Agent *agent) {
    return map_is_navmesh(agent->map) ? agent->motion.height : 0;
}

static bool resume(Agent *agent, const MoveRequest *request, Router *router, CachedRoute *kept,
                   Route *route) {
    if (kept->key != key_of(agent, request->goal, kept->goal_moves) ||
        router_uses_field(router) != (kept->cursor.places != NULL) || !may_keep(agent, request, kept) ||
        !map_is_floor(agent->map, *agent->motion.start))
        return false;
    double size = monster_size(agent->monster);
    ResumeQuery query = {motion_point(agent),
                         request->goal,
                         kept->goal_moves ? kept->goal : request->goal.at,
                         run_of(agent, request),
                         motion_wall_distance(agent),
                         MAX_DRIFT * size,
                         motion_spot_at(agent, agent->motion.at),
                         fabs(floor_height(agent) - kept->height) < size,
                         .rounding = size / PLACE_PARTS};
    if (!map_is_floor(agent->map, query.spot) || !router_resume(router, &kept->cursor, &query, route))
        return false;
    if (!kept->goal_moves)
        return true;
    double length = route_length(route->points, route->count);
    return length > SHORT_ROUTE * size / 2 &&
           (kept->cursor.places ? goal_stays_in_view(agent, request, kept, length)
                                : goal_stays_near(agent, request, kept, length));
}

static Duration doors_wait(const Agent *agent, const MoveRequest *request) {
    const Map *map = route_map(agent);
    if (map->door_count == 0 || request->speed == 0)
        return 0;
    double least = router_least_distance(map, motion_spot_at(agent, agent->motion.at).triangle,
                                         agent->motion.at, goal_triangle(agent, request), request->goal.at);
    return duration_of(min_of(DOORS_SHARE * least / request->speed, duration_seconds(MAX_DOORS_WAIT)));
}

static void keep(Agent *agent, const MoveRequest *request, const Router *router, Route route,
                 CachedRoute *kept) {
    bool is_long = route_length(route.points, route.count) > SHORT_ROUTE * monster_size(agent->monster);
    // A goal that has moved may well move again.
    bool goal_moves = request->goal_moves || (is_long && kept->key != 0 && kept->goal_moves);
    kept->key = 0;
    if (!(is_long ||
          (route.count > 2 && !request->goal_moves && agent->monster->locomotion->keeps_to_route)) ||
        !router_make_cursor(router, route, &kept->cursor))
        return;
    kept->key = key_of(agent, request->goal, goal_moves);
    kept->doors_key = doors_key_of(route_map(agent));
    kept->doors_wait = kept->cursor.places ? 0 : doors_wait(agent, request);
    kept->is_stale = false;
    kept->goal_moves = goal_moves;
    kept->goal = request->goal.at;
    kept->goal_height = request->goal.height;
    kept->goal_triangle = kept->last_triangle =
        goal_moves && !kept->cursor.places ? goal_triangle(agent, request) : 0;
}

// Two routes that are both nearly the shortest could send an agent back and forth for ever. So the agent
// turns back only for the shortest, and takes the shortest to a near goal, for which it may ask on every
// tick.
static Route find(Agent *agent, Router *router, const MoveRequest *request, const CachedRoute *kept) {
    Point from = motion_point(agent), goal = request->goal;
    if (router_uses_field(router))
        return router_find_start(router, from, goal, run_of(agent, request),
                                 common_goals_include(agent->world, key_of(agent, goal, false)));
    if (vec2_distance(from.at, goal.at) > SHORT_ROUTE * monster_size(agent->monster)) {
        Route route = router_find(router, from, goal);
        if (kept->key == 0 || vec2_dot(vec2_sub(route.points[1].at, from.at), kept->cursor.came_from) <= 0)
            return route;
    }
    return router_find_shortest(router, from, goal);
}

Route route_cache_find(Agent *agent, const MoveRequest *request) {
    World *world = agent->world;
    CachedRoute *kept = &agent->memory.cached_route;
    Router *router = motion_router(agent, motion_clearance(agent));
    if (agent->map->corner_count == 0 && !agent->map->opened && !router_uses_field(router))
        return motion_route(agent, request->goal);
    Route route;
    if (kept->key == 0 || !resume(agent, request, router, kept, &route)) {
        route = find(agent, router, request, kept);
        keep(agent, request, router, route, kept);
    }
    // The wait ends a tick early rather than late.
    if (!agent->motion.uses_cached_route)
        kept->doors_wait = kept->doors_wait > 2 * world->dt ? kept->doors_wait - world->dt : 0;
    kept->height = floor_height(agent);
    agent->motion.uses_cached_route = true;
    agent->motion.waypoint = route.points[1];
    return route;
}
