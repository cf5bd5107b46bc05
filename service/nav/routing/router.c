#include "service/nav/routing/router.h"

#include "service/nav/floors.h"
#include "service/nav/locate.h"
#include "service/nav/routing/boundary_scan.h"
#include "service/nav/routing/landmarks.h"
#include "service/nav/routing/planner.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"

// How far a body that is too near a wall looks for room, in radii.
#define ROOM_SEARCH_RADII 16

// Games round positions. One that is off by less than this share of the radius is not worth a corner.
#define UNNOTICED_OVERLAP 0.01

// Where routes toward a goal end.
typedef struct {
    Point goal;
    Spot spot;
    bool is_goal;
    bool for_all; // who can reach the spot; not so if another is as near to the goal
} Ending;

// A route from where the body fits to an ending.
typedef struct {
    PointList points;
    TurnList turns;
} Leg;

struct Router {
    Work *work;
    const Map *map;
    double radius;
    Planner planner;
    BoundaryScan boundary;
    PointList points;
    Leg leg, trial;
    Ending ending;
};

static Router *new_router(Work *work, const Map *map, double radius, Searches *searches) {
    Router *router = NEW(work, Router, 1);
    radius = radius < SMALLEST_RADIUS ? 0 : map_clearance(map, radius);
    *router = (Router){work,
                       map,
                       radius,
                       {work,
                        map,
                        radius,
                        searches,
                        {work, map, .radius = radius},
                        .components = {work, map, .radius = radius}},
                       .boundary = {work, .map = map}};
    return router;
}

Router *router_new(Work *work, const Map *map, double radius) {
    return new_router(work, map, radius, NEW(work, Searches, 1));
}

Router *router_new_beside(const Router *first, double radius) {
    return new_router(first->work, first->map, radius, first->planner.searches);
}

static void begin_route(Router *router, Point from) {
    router->points.count = 0;
    PUSH(router->work, &router->points, from);
}

static bool runs_straight_through(const Router *router, Vec2 from, Vec2 middle, Vec2 to) {
    Vec2 run = vec2_sub(to, from);
    if (fabs(vec2_cross(run, vec2_sub(middle, from))) > TOLERANCE * (fabs(run.x) + fabs(run.y)))
        return false;
    double miss = vec2_distance(segment_nearest((Segment){from, to}, middle), middle);
    return router->radius > 0 || map_is_navmesh(router->map)
               ? miss < TOLERANCE / 10
               : miss < TOLERANCE && lattice_side(lattice_of(from), lattice_of(to), lattice_of(middle)) == 0;
}

static Point at_route_height(const Router *router, Point point) {
    return map_is_navmesh(router->map) ? point : (Point){point.at, router->points.items[0].height};
}

// Leaves out repeats, and points that the route runs straight through.
static void add_point(Router *router, Point point) {
    PointList *points = &router->points;
    if (points->count > 1)
        points->count -= runs_straight_through(router, points->items[points->count - 2].at,
                                               points->items[points->count - 1].at, point.at);
    PUSH(router->work, points, at_route_height(router, point));
}

static Route finish_route(Router *router, bool complete, bool cramped) {
    if (router->points.count == 1)
        add_point(router, router->points.items[0]);
    return (Route){router->points.items, router->points.count, complete, cramped,
                   .end = router->points.items[router->points.count - 1].at};
}

static bool fits(const Router *router, Spot spot) {
    return map_is_floor(router->map, spot) &&
           walls_are_clear(router->work, router->map, (Segment){spot.position, spot.position},
                           router->radius);
}

static int island_of(const Router *router, Spot spot) {
    return map_island(router->map, spot.triangle);
}

// A point that is a hair off a navmesh is routed from the edge.
static Spot locate(const Router *router, Point point) {
    Spot spot = map_locate(router->work, router->map, point);
    if (map_is_navmesh(router->map))
        spot.position = lattice_position(spot.exact);
    return spot;
}

// Leads the route out of a wall, then on to the nearest place in plain view where the body fits.
static bool find_room(Router *router, Spot *spot) {
    double radius = router->radius;
    *spot = locate(router, router->points.items[0]);
    if (!map_is_floor(router->map, *spot)) {
        boundary_scan_begin(&router->boundary, spot_point(*spot), 0, NONE);
        if (!boundary_scan_next(&router->boundary, INFINITY, spot))
            return false;
        add_point(router, spot_point(*spot));
    }
    if (fits(router, *spot))
        return true;
    boundary_scan_begin(&router->boundary, spot_point(*spot), radius, island_of(router, *spot));
    for (Spot room; boundary_scan_next(&router->boundary, ROOM_SEARCH_RADII * radius, &room);) {
        if (!trace_line(router->work, &router->map->mesh, *spot, room, PASS_WALK))
            continue;
        if (vec2_distance(spot->position, room.position) > UNNOTICED_OVERLAP * radius)
            add_point(router, spot_point(room));
        *spot = room;
        return true;
    }
    return false;
}

static bool find_leg(Router *router, Spot start, Spot end, Leg *leg) {
    return planner_find(&router->planner, start, end, INFINITY, &leg->turns, &leg->points);
}

static void swap_legs(Leg *one, Leg *other) {
    Leg spare = *one;
    *one = *other;
    *other = spare;
}

// Ends at the reachable point nearest to the goal, and of several at the point with the shortest route.
static void end_on_boundary(Router *router, Spot start, double limit, bool some_unreachable) {
    Ending *ending = &router->ending;
    Components *components = &router->planner.components;
    double shortest = INFINITY;
    boundary_scan_begin(&router->boundary, ending->goal, router->radius, island_of(router, start));
    for (Spot spot; boundary_scan_next(&router->boundary, limit, &spot);) {
        if (shortest < INFINITY && point_distance(spot_point(spot), spot_point(ending->spot)) < TOLERANCE)
            continue;
        if (vec2_distance(start.position, spot.position) >= shortest) {
            ending->for_all = false;
            continue;
        }
        // Where some points are out of reach, a flood is quicker than a failed search for each.
        if ((some_unreachable && !components_may_join(components, start, spot, INT64_MAX)) ||
            !find_leg(router, start, spot, &router->trial)) {
            router->boundary.within = components_box(components, start);
            some_unreachable = true;
            continue;
        }
        double length = route_length(router->trial.points.items, router->trial.points.count);
        ending->for_all = shortest == INFINITY;
        limit = min_of(limit, point_distance(spot_point(spot), ending->goal) + TOLERANCE / 10);
        if (length < shortest) {
            swap_legs(&router->leg, &router->trial);
            ending->spot = spot;
            shortest = length;
        }
    }
}

// On a navmesh, the nearest reachable point may lie right under or over the goal. Returns how far away it is.
static double end_in_line_with_goal(Router *router, Spot start) {
    Ending *ending = &router->ending;
    if (!map_is_navmesh(router->map))
        return INFINITY;
    Spot spot = floors_locate_on(router->work, router->map, ending->goal, island_of(router, start));
    if (!map_is_floor(router->map, spot) || !find_leg(router, start, spot, &router->trial))
        return INFINITY;
    swap_legs(&router->leg, &router->trial);
    ending->spot = spot;
    return fabs(spot.height - ending->goal.height);
}

static void find_ending(Router *router, Spot start, Point to) {
    Ending *ending = &router->ending;
    if (ending->for_all && vec2_equal(ending->goal.at, to.at) &&
        (ending->goal.height == to.height || !map_is_navmesh(router->map)) &&
        find_leg(router, start, ending->spot, &router->leg))
        return;
    Spot goal = locate(router, to);
    bool may_reach = island_of(router, goal) == island_of(router, start) && fits(router, goal);
    if (may_reach && find_leg(router, start, goal, &router->leg)) {
        *ending = (Ending){to, goal, true, true};
        return;
    }
    *ending = (Ending){to, start, false, false};
    router->leg.points.count = router->leg.turns.count = 0;
    PUSH(router->work, &router->leg.points, spot_point(start));
    PUSH(router->work, &router->leg.points, spot_point(start));
    end_on_boundary(router, start, end_in_line_with_goal(router, start) - TOLERANCE, may_reach);
    ending->is_goal =
        !map_is_navmesh(router->map) && vec2_distance(ending->spot.position, to.at) <= TOLERANCE;
}

Route router_find(Router *router, Point from, Point to) {
    begin_route(router, from);
    Spot start;
    if (!find_room(router, &start))
        return finish_route(router, false, true);
    find_ending(router, start, to);
    if (router->ending.is_goal && map_is_navmesh(router->map))
        router->leg.points.items[router->leg.points.count - 1].at = to.at;
    for (int i = 1; i < router->leg.points.count; i++)
        add_point(router, router->leg.points.items[i]);
    return finish_route(router, router->ending.is_goal, false);
}

Route router_find_shortest(Router *router, Point from, Point to) {
    router->planner.is_exact = true;
    Route route = router_find(router, from, to);
    router->planner.is_exact = false;
    return route;
}

Route router_find_room(Router *router, Point from) {
    begin_route(router, from);
    Spot room;
    bool found = find_room(router, &room);
    return finish_route(router, found, !found);
}

bool router_make_cursor(const Router *router, Route route, RouteCursor *cursor) {
    const Leg *leg = &router->leg;
    return !route.cramped && leg->turns.count > 0 &&
           route_cursor_of(&leg->turns, router->radius, route_length(leg->points.items, leg->points.count),
                           !route.complete, cursor);
}

bool router_resume(Router *router, RouteCursor *cursor, const ResumeQuery *resume, Route *route) {
    PointList *points = &router->leg.points;
    if (!route_cursor_resume(router->work, router->map, router->radius, cursor, resume, points))
        return false;
    begin_route(router, resume->from);
    for (int i = 0; i + 1 < points->count; i++)
        add_point(router, points->items[i]);
    // The last point may be beyond a wall, and so must not take the place of a corner that is in line with
    // it.
    PUSH(router->work, &router->points, at_route_height(router, points->items[points->count - 1]));
    *route = finish_route(router, !cursor->is_partial, false);
    route->end = resume->goal.at;
    return true;
}

// Adds the way out of any wall to `length`.
static bool step_onto_floor(Router *router, Point point, Spot *spot, double *length) {
    begin_route(router, point);
    bool found = find_room(router, spot);
    *length += vec2_distance(point.at, spot->position);
    return found;
}

double router_distance(Router *router, Point from, Point to, double longest) {
    Spot start, end;
    double length = 0;
    if (!step_onto_floor(router, from, &start, &length) || !step_onto_floor(router, to, &end, &length))
        return INFINITY;
    Leg *leg = &router->trial;
    return planner_find(&router->planner, start, end, longest, &leg->turns, &leg->points)
               ? length + route_length(leg->points.items, leg->points.count)
               : INFINITY;
}

bool router_may_reach(Router *router, int triangle, int other) {
    return map_island(router->map, triangle) == map_island(router->map, other);
}

double router_least_distance(const Map *map, int triangle, Vec2 at, int other_triangle, Vec2 other) {
    if (triangle == other_triangle || !map->landmarks->show_detours || map->vertex_at[3 * triangle] == NONE ||
        map->vertex_at[3 * other_triangle] == NONE)
        return vec2_distance(at, other);
    LandmarkRange one = landmarks_range(map, triangle, at),
                  range = landmarks_range(map, other_triangle, other);
    return max_of(vec2_distance(at, other), landmarks_bound(map->landmarks, &one.least, &one.most, &range));
}
