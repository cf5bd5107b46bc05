#include "service/nav/field/travel_costs.h"

#include "service/nav/area_walk.h"
#include "service/nav/links.h"
#include "service/nav/locate.h"
#include "service/nav/routing/boundary_scan.h"
#include "service/nav/trace.h"

#include <string.h>

// A link's end that is too near a wall for the body moves by at most this many radii. That is enough for an
// end in the very corner of a room.
#define END_SHIFT_RADII 1.5

// Covers the rounding of a route's points.
#define BORDER_MARGIN (10 * TOLERANCE)

bool link_fit_end(Work *work, const Map *map, double radius, Spot *end) {
    if (!map_is_floor(map, *end))
        return false;
    if (map_body_fits(work, map, *end, radius, NONE))
        return true;
    BoundaryScan scan = {work, .map = map};
    boundary_scan_begin(&scan, spot_point(*end), radius, map_island(map, end->triangle));
    for (Spot room; boundary_scan_next(&scan, END_SHIFT_RADII * radius, &room);) {
        if (trace_line(work, &map->mesh, *end, room, PASS_WALK)) {
            *end = room;
            return true;
        }
    }
    return false;
}

double link_cost(const Link *link, const QueryFilter *filter) {
    return filter_cost(filter, link->kind,
                       isnan(link->cost) || filter->is_sound ? link_length(link) : link->cost);
}

bool link_arc_of(Work *work, const Map *map, const QueryFilter *filter, double radius, const Link *link,
                 bool is_reversed, LinkArc *arc) {
    if ((is_reversed && link->one_way && !filter->is_sound) ||
        (map->closed_links && map->closed_links[link - map->links]) || filter_forbids(filter, link->kind))
        return false;
    *arc = (LinkArc){link,
                     is_reversed,
                     is_reversed ? link->to : link->from,
                     is_reversed ? link->from : link->to,
                     link_cost(link, filter),
                     NONE};
    return link_fit_end(work, map, radius, &arc->from) && link_fit_end(work, map, radius, &arc->to);
}

static const double *find_area_costs(Work *work, const Map *map, const QueryFilter *filter) {
    double *costs = NEW(work, double, map->area_count);
    bool any_differs = false;
    work_spend(work, (int64_t)map->area_count * (1 + filter->cost_count + filter->forbidden_count));
    for (int i = 0; i < map->area_count; i++) {
        costs[i] = filter_area_cost(filter, &map->areas[i]);
        any_differs |= costs[i] != 1 && !filter_forbids(filter, map->areas[i].kind);
    }
    return any_differs && map->area_of ? costs : NULL;
}

TravelCosts travel_costs_new(Work *work, const Map *map, const QueryFilter *filter, double radius) {
    TravelCosts costs = {work, map, filter, radius, .reached_from = NONE};
    if (map->area_count > 0)
        costs.area_costs = find_area_costs(work, map, filter);
    if (map->link_count == 0)
        return costs;
    costs.arriving = paged_array_new(work, (size_t)map->mesh.triangle_count);
    for (int code = 0; code < 2 * map->link_count; code++) {
        LinkArc arc;
        work_spend(work, 4 + filter->cost_count + filter->forbidden_count);
        if (!link_arc_of(work, map, filter, radius, &map->links[code / 2], code % 2, &arc))
            continue;
        int *first = paged_array_at(work, costs.arriving, arc.to.triangle);
        arc.next_arriving = *first - 1;
        if (arc.cost < vec2_distance(arc.from.position, arc.to.position) - TOLERANCE)
            PUSH(work, &costs.shortcuts, costs.arcs.count);
        PUSH(work, &costs.arcs, arc);
        *first = costs.arcs.count;
    }
    return costs;
}

static double weight_of(const TravelCosts *costs, const Area *area) {
    return area ? costs->area_costs[area - costs->map->areas] : 1;
}

double travel_line_cost(const TravelCosts *costs, Point from, Point to) {
    double cost = vec2_distance(from.at, to.at);
    if (!costs->area_costs)
        return cost;
    AreaWalk walk = area_walk_begin(costs->work, costs->map, from, to, BORDER_MARGIN);
    for (AreaPiece piece; area_walk_next(&walk, &piece);)
        cost += piece.length * (min_of(weight_of(costs, piece.area), weight_of(costs, piece.beside)) - 1);
    return cost;
}

double travel_shortcut_bound(const TravelCosts *costs, Vec2 from) {
    double bound = INFINITY;
    work_spend(costs->work, costs->shortcuts.count);
    for (int i = 0; i < costs->shortcuts.count; i++) {
        const LinkArc *arc = &costs->arcs.items[costs->shortcuts.items[i]];
        bound = min_of(bound, vec2_distance(from, arc->from.position) + arc->cost);
    }
    return bound;
}

static void list_arcs_by_island(TravelCosts *costs) {
    const Map *map = costs->map;
    costs->is_reached = NEW(costs->work, bool, map->island_count);
    costs->first_leaving = NEW(costs->work, int, map->island_count);
    costs->next_leaving = NEW(costs->work, int, costs->arcs.count);
    for (int i = 0; i < costs->arcs.count; i++) {
        int *first = &costs->first_leaving[map_island(map, costs->arcs.items[i].from.triangle)];
        costs->next_leaving[i] = *first;
        *first = i + 1;
    }
}

static void flood_islands(TravelCosts *costs, int start) {
    Work *work = costs->work;
    if (!costs->is_reached)
        list_arcs_by_island(costs);
    memset(costs->is_reached, 0, (size_t)costs->map->island_count);
    work_spend(work, costs->map->island_count / 64);
    costs->reached_from = start;
    costs->is_reached[start] = true;
    IntList pending = {0};
    PUSH(work, &pending, start);
    while (pending.count > 0) {
        int from = pending.items[--pending.count];
        for (int arc = costs->first_leaving[from]; arc > 0; arc = costs->next_leaving[arc - 1]) {
            int island = map_island(costs->map, costs->arcs.items[arc - 1].to.triangle);
            work_spend(work, 1);
            if (!costs->is_reached[island])
                PUSH(work, &pending, island);
            costs->is_reached[island] = true;
        }
    }
}

bool travel_joins_islands(TravelCosts *costs, int island, int other) {
    if (island == other || island == NONE || other == NONE || costs->arcs.count == 0)
        return island == other;
    if (costs->reached_from != island)
        flood_islands(costs, island);
    return costs->is_reached[other];
}
