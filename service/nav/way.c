#include "service/nav/way.h"

#include "service/nav/doors.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"

static bool go_round_corners(WayFinder *ways, const Map *map, Spot start, Spot end, double longest,
                             PointList *way) {
    const Graph *graph = ways->graph;
    Pathfinder **finder = map == graph->map ? &ways->finder : &ways->open_finder;
    if (!*finder)
        *finder = pathfinder_new(graph->work, map, graph->radius, ways->may_use_index);
    const WaypointList *corners = pathfinder_find(*finder, start, end, longest);
    if (!corners)
        return false;
    way->count = 1;
    RESERVE(graph->work, way, corners->count + 1);
    for (const Waypoint *next = corners->items; next < corners->items + corners->count; next++) {
        way->items[way->count] =
            (Point){next->position, map_is_navmesh(map) ? map->corners[next->corner].spot.height : 0};
        way->count += !vec2_equal(way->items[way->count - 1].at, next->position);
    }
    way->items[way->count++] = spot_point(end);
    return true;
}

static bool doors_may_bar_way(const Graph *graph, const PointList *way) {
    for (int i = 1; i < way->count; i++)
        if (doors_may_bar(graph->work, graph->map, (Segment){way->items[i - 1].at, way->items[i].at},
                          graph->radius))
            return true;
    return false;
}

static bool is_straight(const Graph *graph, const Map *map, Spot start, Spot end) {
    return trace_line(graph->work, &map->mesh, start, end, PASS_FEET) &&
           walls_leave_room(graph->work, map, (Segment){start.position, end.position}, graph->radius);
}

bool way_find(WayFinder *ways, Spot start, Spot end, double longest, PointList *way) {
    const Graph *graph = ways->graph;
    way->count = 0;
    PUSH(graph->work, way, spot_point(start));
    if (is_straight(graph, graph->map, start, end)) {
        PUSH(graph->work, way, spot_point(end));
        return true;
    }
    // Most ways pass no closed door, and need not wait for an index of each new set of them.
    const Map *opened = graph->map->opened;
    if (opened && !is_straight(graph, opened, start, end)) {
        if (!go_round_corners(ways, opened, start, end, longest, way))
            return false;
        if (!doors_may_bar_way(graph, way))
            return true;
    }
    return go_round_corners(ways, graph->map, start, end, longest, way);
}
