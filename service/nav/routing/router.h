// Pathfinding, as the engine calls it: a route for a disc between any two points, at most 5% costlier than
// the cheapest. Heights matter only on a navmesh. On other maps, a whole route is at the height of its start.
#pragma once

#include "service/nav/query_filter.h"
#include "service/nav/routing/route_cursor.h"
#include "service/nav/routing/route_leg.h"

typedef struct Router Router;

typedef struct {
    const Point *points; // the start, the corners and the end; they last until the router's next route
    int count;           // at least 2
    bool complete;       // if false, the route ends at the reachable point nearest to the goal
    bool cramped;        // the body fits nowhere near its start, so the route goes nowhere
    Vec2 end;            // the last point, or the goal if the route is resumed
    const RouteLink *links;
    int link_count;
} Route;

// Whether the route goes from its point at that index to the next by a link.
static inline bool route_has_link_at(Route route, int point) {
    for (int i = 0; i < route.link_count; i++)
        if (route.links[i].point == point)
            return true;
    return false;
}

// A router serves bodies of one radius, and lasts as long as the job.
Router *router_new(Work *work, const Map *map, double radius);

// For a body with a filter, which must outlast the router. The map is from map_view_for_routes. If `beside`
// is not NULL, it is a router on the same map, whose scratch memory the new router shares.
Router *router_new_filtered(Work *work, const Map *map, double radius, const QueryFilter *filter,
                            const Router *beside);

const Map *router_map(const Router *router);

// Whether the router's routes come from a flow field, since there are obstacles, costs or links.
bool router_uses_field(const Router *router);

// If the start is inside a wall or too near one, the route first leads out to where the body fits.
Route router_find(Router *router, Point from, Point to);

// The same, but the route is the shortest, however long that takes to find.
Route router_find_shortest(Router *router, Point from, Point to);

// For an agent that will walk at most `run`. Beyond that, and beyond the first link, the route may be
// truncated as a resumed route is. A goal that many agents share is worth a whole flow field.
Route router_find_start(Router *router, Point from, Point to, double run, bool is_goal_common);

// The cost of a route that is not truncated.
double router_cost(const Router *router, Route route);

// Returns only the route out to where the body fits.
Route router_find_room(Router *router, Point from);

// Makes a cursor for the route that router_find has just returned. Returns false if the route cannot be
// resumed.
bool router_make_cursor(const Router *router, Route route, RouteCursor *cursor);

// Advances the cursor, and rebuilds the start of its route. The start must be on the floor. Beyond the run,
// only the route's length is right. Returns false if the cursor is no longer valid.
bool router_resume(Router *router, RouteCursor *cursor, const ResumeQuery *resume, Route *route);

// The walking distance between the points, by way of the nearest spots where the body fits. It is infinite if
// there is no route, and may also be if the route is longer than `longest`. It is exact if `longest` is
// finite.
double router_distance(Router *router, Point from, Point to, double longest);

// For many goals near one start: the length of a route, or infinity. It is seldom over 5% longer than the
// shortest, and never by more than a further four radii. The router must not use a field.
double router_estimate_length(Router *router, Point from, Point to);

// A lower bound on the shortest route, given such an estimate of it.
double router_least_for_estimate(const Router *router, double estimate);

// A quick test, by islands and links alone: if false, no route leads from the one triangle to the other.
bool router_may_reach(Router *router, int triangle, int other);

// A lower bound on the walking distance between two places, with no search. Each place is given with the
// triangle that it is in.
double router_least_distance(const Map *map, int triangle, Vec2 at, int other_triangle, Vec2 other);
