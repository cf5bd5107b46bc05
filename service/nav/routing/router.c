#include "service/nav/routing/router.h"

#include "service/nav/field/field_planner.h"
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

enum { MAX_RIVALS = 8, ESTIMATE_SLACK_RADII = 4 };

// The bound in router.h on a route's length, over the shortest.
#define MAX_STRETCH 1.05

// Where routes toward a goal end.
typedef struct {
    Point goal;
    Spot spot;
    bool is_goal;
    bool for_all; // who can reach the spot; not so if another is as near to the goal
    // With a flow field: the start's island, and the first spots that were equally near to the goal.
    int island, rival_count;
    Spot rivals[MAX_RIVALS];
} Ending;

struct Router {
    Work *work;
    const Map *map;
    double radius;
    Planner planner;
    BoundaryScan boundary;
    PointList points;
    RouteLeg leg, trial;
    Ending ending;
    RouteLinkList links;
    TravelCosts costs;
    FieldPlanner *field; // NULL if plain shortest routes will do
    double run;          // as for router_find_start
    bool is_goal_common;
};

Router *router_new_filtered(Work *work, const Map *map, double radius, const QueryFilter *filter,
                            const Router *beside) {
    Router *router = NEW(work, Router, 1);
    radius = radius < SMALLEST_RADIUS ? 0 : map_clearance(map, radius);
    *router = (Router){work,
                       map,
                       radius,
                       {work,
                        map,
                        radius,
                        beside ? beside->planner.searches : NEW(work, Searches, 1),
                        {work, map, .radius = radius},
                        .components = {work, map, .radius = radius}},
                       .boundary = {work, .map = map},
                       .costs = travel_costs_new(work, map, filter, radius),
                       .run = INFINITY};
    if (map->stored || router->costs.area_costs || router->costs.arcs.count > 0) {
        router->field = NEW(work, FieldPlanner, 1);
        router->field->costs = &router->costs;
        router->field->planner = &router->planner;
    }
    return router;
}

Router *router_new(Work *work, const Map *map, double radius) {
    static const QueryFilter WALKER = {0};
    return router_new_filtered(work, map, radius, &WALKER, NULL);
}

const Map *router_map(const Router *router) {
    return router->map;
}

bool router_uses_field(const Router *router) {
    return router->field;
}

static bool has_links(const Router *router) {
    return router->costs.arcs.count > 0;
}

bool router_may_reach(Router *router, int triangle, int other) {
    return travel_joins_islands(&router->costs, map_island(router->map, triangle),
                                map_island(router->map, other));
}

static void begin_route(Router *router, Point from) {
    router->points.count = router->links.count = 0;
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

// Leaves out repeats, and points that the route runs straight through, unless they are a link's ends.
static void add_point(Router *router, Point point) {
    PointList *points = &router->points;
    if (points->count >
        (router->links.count > 0 ? router->links.items[router->links.count - 1].point + 2 : 1))
        points->count -= runs_straight_through(router, points->items[points->count - 2].at,
                                               points->items[points->count - 1].at, point.at);
    PUSH(router->work, points, at_route_height(router, point));
}

static Route finish_route(Router *router, bool complete, bool cramped) {
    if (router->points.count == 1)
        add_point(router, router->points.items[0]);
    return (Route){router->points.items,
                   router->points.count,
                   complete,
                   cramped,
                   router->points.items[router->points.count - 1].at,
                   router->links.items,
                   router->links.count};
}

static void add_leg(Router *router, const RouteLeg *leg) {
    for (int i = 1, links = 0; i < leg->points.count; i++) {
        bool is_exit = links < leg->links.count && leg->links.items[links].point == i - 1;
        if (is_exit) {
            RouteLink link = leg->links.items[links++];
            link.point = router->points.count - 1;
            PUSH(router->work, &router->links, link);
        }
        // A truncated leg's last point may be beyond a wall, and so must not take the place of a corner that
        // is in line with it.
        if (is_exit || (leg->is_truncated && i == leg->points.count - 1))
            PUSH(router->work, &router->points, at_route_height(router, leg->points.items[i]));
        else
            add_point(router, leg->points.items[i]);
    }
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

static bool find_leg(Router *router, Spot start, Spot end, RouteLeg *leg) {
    if (router->field)
        return router_may_reach(router, start.triangle, end.triangle) &&
               field_planner_find(router->field, start, end, router->run, leg);
    leg->is_truncated = false;
    return planner_find(&router->planner, start, end, INFINITY, &leg->turns, &leg->points);
}

// For the goal itself, or an ending that all agents share. Other endings are not worth a whole field.
static bool find_leg_to_goal(Router *router, Spot start, Spot goal) {
    if (!router->field)
        return find_leg(router, start, goal, &router->leg);
    router->field->is_goal_common = router->is_goal_common;
    bool is_found = find_leg(router, start, goal, &router->leg);
    router->field->is_goal_common = false;
    return is_found;
}

static double cost_of(const Router *router, const RouteLeg *leg) {
    return router->field ? leg->cost : route_length(leg->points.items, leg->points.count);
}

// The island to look for an ending on. With links, any may do.
static int island_for_ending(const Router *router, Spot start) {
    return has_links(router) ? NONE : island_of(router, start);
}

static void swap_legs(RouteLeg *one, RouteLeg *other) {
    RouteLeg spare = *one;
    *one = *other;
    *other = spare;
}

// Ends at the reachable point nearest to the goal, and of several at the point with the shortest route.
static void end_on_boundary(Router *router, Spot start, double limit, bool some_unreachable) {
    Ending *ending = &router->ending;
    Components *components = &router->planner.components;
    double shortest = INFINITY;
    boundary_scan_begin(&router->boundary, ending->goal, router->radius, island_for_ending(router, start));
    for (Spot spot; boundary_scan_next(&router->boundary, limit, &spot);) {
        if (shortest < INFINITY && point_distance(spot_point(spot), spot_point(ending->spot)) < TOLERANCE)
            continue;
        if (!router->field && vec2_distance(start.position, spot.position) >= shortest) {
            ending->for_all = false;
            continue;
        }
        // Where some points are out of reach, a flood is quicker than a failed search for each.
        if (has_links(router)) {
            if (field_planner_rules_out(router->field, start, spot) ||
                !find_leg(router, start, spot, &router->trial))
                continue;
        } else if ((some_unreachable && !components_may_join(components, start, spot, INT64_MAX)) ||
                   !find_leg(router, start, spot, &router->trial)) {
            router->boundary.within = components_box(components, start);
            some_unreachable = true;
            continue;
        }
        double length = cost_of(router, &router->trial);
        if (ending->rival_count < MAX_RIVALS)
            ending->rivals[ending->rival_count++] = spot;
        ending->for_all = shortest == INFINITY && !has_links(router);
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

// For a goal that the last route from this island could not reach: tries the same endings, with no scan.
static bool end_at_rival(Router *router, Spot start) {
    Ending *ending = &router->ending;
    double cheapest = INFINITY;
    for (int i = 0; i < ending->rival_count; i++) {
        if (find_leg(router, start, ending->rivals[i], &router->trial) &&
            cost_of(router, &router->trial) < cheapest) {
            cheapest = cost_of(router, &router->trial);
            swap_legs(&router->leg, &router->trial);
            ending->spot = ending->rivals[i];
        }
    }
    return cheapest < INFINITY;
}

static void find_ending(Router *router, Spot start, Point to) {
    Ending *ending = &router->ending;
    bool has_same_goal = vec2_equal(ending->goal.at, to.at) &&
                         (ending->goal.height == to.height || !map_is_navmesh(router->map));
    if (has_same_goal && ending->for_all && find_leg_to_goal(router, start, ending->spot))
        return;
    Spot goal = locate(router, to);
    bool may_reach = router_may_reach(router, start.triangle, goal.triangle) && fits(router, goal);
    if (may_reach && find_leg_to_goal(router, start, goal)) {
        *ending = (Ending){to, goal, true, .for_all = true};
        return;
    }
    if (has_same_goal && router->field && ending->island == island_of(router, start) &&
        end_at_rival(router, start))
        return;
    *ending = (Ending){to, start, .island = island_of(router, start)};
    router->leg.points.count = router->leg.turns.count = router->leg.links.count = 0;
    router->leg.is_truncated = false;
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
    if (router->ending.is_goal && map_is_navmesh(router->map) && !router->leg.is_truncated)
        router->leg.points.items[router->leg.points.count - 1].at = to.at;
    add_leg(router, &router->leg);
    Route route = finish_route(router, router->ending.is_goal, false);
    if (router->leg.is_truncated)
        route.end = route.complete ? to.at : router->ending.spot.position;
    return route;
}

Route router_find_start(Router *router, Point from, Point to, double run, bool is_goal_common) {
    router->is_goal_common = is_goal_common;
    router->run = run;
    Route route = router_find(router, from, to);
    router->run = INFINITY;
    router->is_goal_common = false;
    return route;
}

double router_cost(const Router *router, Route route) {
    double cost = 0;
    for (int i = 1, links = 0; i < route.count; i++) {
        const RouteLink *crossed = links < route.link_count ? &route.links[links] : NULL;
        if (crossed && crossed->point == i - 1) {
            cost += link_cost(crossed->link, router->costs.filter);
            links++;
        } else {
            cost += travel_line_cost(&router->costs, route.points[i - 1], route.points[i]);
        }
    }
    return cost;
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
    const RouteLeg *leg = &router->leg;
    if (route.cramped || leg->turns.count == 0)
        return false;
    double length = route_length(leg->points.items, leg->points.count);
    if (!router->field)
        cursor->places = NULL;
    else if (!cursor->places)
        cursor->places = NEW(router->work, CursorPlaces, 1);
    const RouteLink *crossed = leg->links.count > 0 ? leg->links.items : NULL;
    if (!route_cursor_of(router->map, &leg->turns, router->radius, length,
                         crossed || (route.complete && !leg->is_truncated), cursor))
        return false;
    cursor->is_partial = !route.complete;
    CursorPlaces *places = cursor->places;
    if (crossed && cursor->reaches_goal) {
        places->link = 2 * (int)(crossed->link - router->map->links) + crossed->is_reversed;
        places->beyond_link =
            route_length(leg->points.items + crossed->point + 1, leg->points.count - crossed->point - 1);
    }
    return true;
}

// The cursor leads to a link's entry as if that were the goal.
static bool resume_to_link(Router *router, RouteCursor *cursor, ResumeQuery resume) {
    const Map *map = router->map;
    RouteLeg *leg = &router->leg;
    int code = cursor->places->link;
    LinkArc arc;
    if (code / 2 >= map->link_count || !link_arc_of(router->work, map, router->costs.filter, router->radius,
                                                    &map->links[code / 2], code % 2, &arc))
        return false;
    Vec2 onward = vec2_direction(arc.to.position, resume.goal.at);
    resume.goal = spot_point(arc.from);
    resume.planned_goal = arc.from.position;
    resume.may_end_in_run = true;
    if (!route_cursor_resume(router->work, map, router->radius, cursor, &resume, &leg->points))
        return false;
    if (vec2_equal(leg->points.items[leg->points.count - 1].at, arc.from.position)) {
        PUSH(router->work, &leg->links, (RouteLink){arc.link, arc.is_reversed, leg->points.count - 1});
        PUSH(router->work, &leg->points, spot_point(arc.to));
        PUSH(router->work, &leg->points,
             (Point){vec2_along(arc.to.position, onward, cursor->places->beyond_link), arc.to.height});
    }
    return true;
}

bool router_resume(Router *router, RouteCursor *cursor, const ResumeQuery *resume, Route *route) {
    RouteLeg *leg = &router->leg;
    leg->links.count = 0;
    leg->is_truncated = true;
    if (!(cursor->places && cursor->places->link != NONE
              ? resume_to_link(router, cursor, *resume)
              : route_cursor_resume(router->work, router->map, router->radius, cursor, resume, &leg->points)))
        return false;
    begin_route(router, resume->from);
    add_leg(router, leg);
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
    if (has_links(router) || (router->field && longest == INFINITY))
        return router_may_reach(router, start.triangle, end.triangle)
                   ? length + field_planner_cost(router->field, start, end, longest)
                   : INFINITY;
    RouteLeg *leg = &router->trial;
    return planner_find(&router->planner, start, end, longest, &leg->turns, &leg->points)
               ? length + route_length(leg->points.items, leg->points.count)
               : INFINITY;
}

// A body's arcs lengthen a short route by over 5%, and then only a slow search could prove that no other way
// is shorter. The route is found backward, since the index keeps what it has looked up for a goal.
double router_estimate_length(Router *router, Point from, Point to) {
    router->planner.slack = ESTIMATE_SLACK_RADII * router->radius;
    double length = router_distance(router, to, from, INFINITY);
    router->planner.slack = 0;
    return length;
}

double router_least_for_estimate(const Router *router, double estimate) {
    return (estimate - ESTIMATE_SLACK_RADII * router->radius) / MAX_STRETCH;
}

double router_least_distance(const Map *map, int triangle, Vec2 at, int other_triangle, Vec2 other) {
    if (triangle == other_triangle || !map->landmarks || !map->landmarks->show_detours ||
        map->vertex_at[3 * triangle] == NONE || map->vertex_at[3 * other_triangle] == NONE)
        return vec2_distance(at, other);
    LandmarkRange one = landmarks_range(map, triangle, at),
                  range = landmarks_range(map, other_triangle, other);
    return max_of(vec2_distance(at, other), landmarks_bound(map->landmarks, &one.least, &one.most, &range));
}
