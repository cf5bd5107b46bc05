#include "service/nav/field/waypoints.h"

#include "service/nav/area_walk.h"
#include "service/nav/locate.h"
#include "service/nav/routing/route_cursor.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"

#include <string.h>

// Widening may drop or move the last turns of a truncated list.
enum { SPARE_TURNS = 3 };

enum { MAX_ROUNDS = 6, MAX_HALVINGS = 2, MAX_PUSHES = 4, MOST_DROPPED = 2 };

// A change must save this share of the cost of the legs that it touches.
#define LEAST_GAIN 1e-4

static Spot spot_on_border(const FlowField *field, const PortalSample *sample, Vec2 at) {
    const Map *map = field->costs->map;
    Spot from = mesh_vertex_spot(&map->mesh, sample->edge),
         to = mesh_vertex_spot(&map->mesh, edge_next(sample->edge));
    if (vec2_equal(at, from.position) || vec2_equal(at, to.position))
        return vec2_equal(at, from.position) ? from : to;
    double share = vec2_distance(from.position, at) / vec2_distance(from.position, to.position);
    return map_locate(field->costs->work, map, (Point){at, from.height + share * (to.height - from.height)});
}

static Spot spot_of(const FlowField *field, const FunnelNode *node) {
    switch (node->kind) {
    case NODE_AT_VERTEX: return mesh_vertex_spot(&field->costs->map->mesh, node->place);
    case NODE_AT_BORDER: return spot_on_border(field, &field->portals.samples.items[node->place], node->at);
    case NODE_AT_LINK: return field->costs->arcs.items[node->place].from;
    case NODE_AT_EXIT: return field->costs->arcs.items[node->place].to;
    default: return field->goal;
    }
}

// An area's vertex may be too near a wall for the body. Returns false if pushing it out finds no room.
static bool move_off_walls(const TravelCosts *costs, Waypoint *waypoint) {
    Vec2 at = waypoint->turn.position;
    for (int pushes = 0; pushes < MAX_PUSHES; pushes++) {
        const Wall *wall = walls_find_obstruction(costs->work, costs->map, (Segment){at, at}, costs->radius);
        if (!wall && pushes > 0)
            *waypoint = (Waypoint){map_locate(costs->work, costs->map, (Point){at, 0}), turn_at_end(at),
                                   waypoint->node};
        if (!wall)
            return true;
        Vec2 nearest = segment_nearest(wall->line, at);
        at = vec2_along(nearest, vec2_unit_or(vec2_sub(at, nearest), wall_normal(wall->line)), costs->radius);
    }
    return false;
}

// Returns false if the body cannot bend at the node.
static bool waypoint_of(const FlowField *field, Vec2 from, const FunnelNode *node, Waypoint *waypoint) {
    const TravelCosts *costs = field->costs;
    *waypoint = (Waypoint){spot_of(field, node), turn_at_end(node->at), node};
    if (node->kind != NODE_AT_VERTEX)
        return true;
    Corner scratch;
    const Corner *corner = corner_at(costs->map, node->place, &scratch);
    if (!corner)
        return move_off_walls(costs, waypoint);
    Vec2 across = vec2_sub(field->nodes.items[node->parent].at, from);
    waypoint->turn = turn_beside(corner, vec2_cross(vec2_sub(node->at, from), across), across, costs->radius);
    return true;
}

void waypoints_list(const FlowField *field, Spot start, int first, double run, Waypoints *list) {
    Work *work = field->costs->work;
    list->count = 0;
    PUSH(work, list, (Waypoint){start, .turn = turn_at_end(start.position)});
    Vec2 from = start.position;
    double length = 0;
    for (int index = first, spare = SPARE_TURNS; index != NONE && spare > 0;) {
        const FunnelNode *node = &field->nodes.items[index];
        Waypoint waypoint;
        index = node->parent;
        work_spend(work, 8);
        // A route that passes a vertex on a border has a node there for each triangle.
        bool is_repeat =
            node->kind <= NODE_AT_BORDER && (vec2_equal(node->at, field->nodes.items[index].at) ||
                                             (list->count > 1 && vec2_equal(node->at, from)));
        if (is_repeat || !waypoint_of(field, from, node, &waypoint))
            continue;
        PUSH(work, list, waypoint);
        if (node->kind == NODE_AT_EXIT && run < INFINITY)
            return;
        spare -= length > run && list->count > MAX_CURSOR_TURNS - 1;
        length += vec2_distance(from, node->at);
        from = node->at;
    }
    // A link's entry is no place to stop.
    const FunnelNode *last = list->items[list->count - 1].node;
    if (last->kind == NODE_AT_LINK) {
        last = &field->nodes.items[last->parent];
        PUSH(work, list, (Waypoint){spot_of(field, last), turn_at_end(last->at), last});
    }
}

// The cost of the body's leg between two waypoints. A corner's arc counts as part of the leg.
static double cost_between(const FlowField *field, const Waypoint *from, const Waypoint *to) {
    double radius = field->costs->radius;
    if (radius == 0 || (from->turn.edge == NONE && to->turn.edge == NONE))
        return travel_line_cost(field->costs, spot_point(from->spot), spot_point(to->spot));
    Segment leg =
        tangent_segment(from->turn, to->turn, tangent_between(from->turn, to->turn, radius).heading, radius);
    return (travel_line_cost(field->costs, (Point){leg.from, 0}, (Point){leg.to, 0}) + TOLERANCE) /
           (vec2_distance(leg.from, leg.to) + TOLERANCE) *
           vec2_distance(from->turn.position, to->turn.position);
}

static bool is_open(const FlowField *field, const Waypoint *from, const Waypoint *to) {
    const TravelCosts *costs = field->costs;
    if (costs->radius == 0)
        return trace_line(costs->work, &costs->map->mesh, from->spot, to->spot, PASS_WALK);
    Tangent leg = tangent_between(from->turn, to->turn, costs->radius);
    return leg.length >= 0 &&
           walls_are_clear(costs->work, costs->map,
                           tangent_segment(from->turn, to->turn, leg.heading, costs->radius), costs->radius);
}

static bool is_free_bend(const Waypoint *waypoint) {
    return waypoint->node && waypoint->node->kind <= NODE_AT_BORDER && waypoint->turn.edge == NONE;
}

static double mean_weight(double cost, const Waypoint *from, const Waypoint *to) {
    return (cost + TOLERANCE) / (vec2_distance(from->turn.position, to->turn.position) + TOLERANCE);
}

static bool slide(const FlowField *field, Waypoint *bend) {
    const PortalSample *sample = &field->portals.samples.items[bend->node->place];
    const Waypoint *from = bend - 1, *to = bend + 1;
    double before = cost_between(field, from, bend), after = cost_between(field, bend, to);
    Vec2 best = portals_refract(&field->portals, sample, from->turn.position, mean_weight(before, from, bend),
                                to->turn.position, mean_weight(after, bend, to));
    // A wall or another area may be in the way of the whole move.
    for (int halvings = 0; halvings <= MAX_HALVINGS; halvings++) {
        Waypoint moved = {spot_on_border(field, sample, best), turn_at_end(best), bend->node};
        if (cost_between(field, from, &moved) + cost_between(field, &moved, to) <
                (before + after) * (1 - LEAST_GAIN) &&
            is_open(field, from, &moved) && is_open(field, &moved, to)) {
            *bend = moved;
            return true;
        }
        if (vec2_distance(best, bend->turn.position) < LEAST_GAIN * (before + after))
            break;
        best = vec2_scale(vec2_add(best, bend->turn.position), 0.5);
    }
    return false;
}

// Whether a straight line is as cheap as the `count` bends from `first`.
static bool is_needless(const FlowField *field, const Waypoint *first, int count) {
    if (!is_open(field, first - 1, first + count))
        return false;
    double cost = 0;
    for (int i = 0; i <= count; i++)
        cost += cost_between(field, first + i - 1, first + i);
    return cost_between(field, first - 1, first + count) <= cost + TOLERANCE;
}

// Returns how many bends from `bend` can go. A corner can go only beside a bend that may have moved.
static int count_needless(const FlowField *field, const Waypoint *bend, const Waypoint *last) {
    if (!is_free_bend(bend - 1) && !is_free_bend(bend) && !is_free_bend(bend + 1))
        return 0;
    for (int count = 1;
         count <= MOST_DROPPED && bend + count <= last && bend[count - 1].node->kind <= NODE_AT_BORDER;
         count++)
        if (is_needless(field, bend, count))
            return count;
    return 0;
}

void waypoints_refine(const FlowField *field, Waypoints *list) {
    bool has_changed = true;
    for (int round = 0; round < MAX_ROUNDS && has_changed; round++) {
        Waypoint *kept = list->items, *last = list->items + list->count - 1;
        has_changed = round == 0 && field->costs->area_costs;
        for (Waypoint *bend = kept + 1; bend < last;) {
            bend[-1] = *kept;
            has_changed |= waypoint_is(bend, NODE_AT_BORDER) && slide(field, bend);
            // A bend that has yet to find its place may seem needless.
            int needless = round > 0 || !field->costs->area_costs ? count_needless(field, bend, last) : 0;
            has_changed |= needless > 0;
            if (needless == 0)
                *++kept = *bend;
            bend += needless > 0 ? needless : 1;
        }
        *++kept = *last;
        list->count = (int)(kept - list->items) + 1;
    }
}

// Only a flat map has a radius to widen by.
static Waypoint waypoint_at(Turn turn) {
    return (Waypoint){.spot.position = turn.position, .turn = turn};
}

static bool find_bend(const FlowField *field, Waypoint from, Waypoint to, Waypoint *best) {
    const TravelCosts *costs = field->costs;
    Segment leg = tangent_segment(from.turn, to.turn,
                                  tangent_between(from.turn, to.turn, costs->radius).heading, costs->radius);
    AreaWalk walk = area_walk_begin(costs->work, costs->map, (Point){leg.from, 0}, (Point){leg.to, 0}, 0);
    double own = NAN, least = INFINITY, last_weight = NAN;
    for (AreaPiece piece; area_walk_next(&walk, &piece); last_weight = travel_weight(costs, piece.triangle)) {
        for (int i = 0; i < 3 && fabs(travel_weight(costs, piece.triangle) - last_weight) > 0; i++) {
            Spot vertex = mesh_vertex_spot(&costs->map->mesh, 3 * piece.triangle + i);
            Waypoint bend = {vertex, .turn = turn_at_end(vertex.position)};
            if (segment_distance_sq(leg, vertex.position) > ARC_REACH * costs->radius * costs->radius ||
                !map_is_floor(costs->map, vertex) || !is_open(field, &bend, &bend))
                continue;
            own = isnan(own) ? cost_between(field, &from, &to) : own;
            double cost = cost_between(field, &from, &bend) + cost_between(field, &bend, &to);
            if (cost < min_of(least, own * (1 - LEAST_GAIN))) {
                least = cost;
                *best = bend;
            }
        }
    }
    return least < INFINITY;
}

bool waypoints_bend_round_area(const FlowField *field, const TurnList *widened, Waypoints *list, int first,
                               int last) {
    const Turn *turns = widened->items;
    Waypoint bend;
    int before = 0;
    while (before + 1 < widened->count &&
           !find_bend(field, waypoint_at(turns[before]), waypoint_at(turns[before + 1]), &bend))
        before++;
    if (before + 1 == widened->count)
        return false;
    int new_last = first + widened->count;
    RESERVE(field->costs->work, list, new_last - last);
    memmove(list->items + new_last, list->items + last, (size_t)(list->count - last) * sizeof bend);
    list->count += new_last - last;
    for (int i = 1; i < widened->count; i++)
        list->items[first + i] = i == before + 1 ? bend : waypoint_at(turns[i - (i > before)]);
    return true;
}

double waypoints_cost(const FlowField *field, const Waypoints *list) {
    const Waypoint *last = list->items + list->count - 1;
    double cost = last->node->cost;
    for (const Waypoint *next = list->items + 1; next <= last; next++)
        cost += waypoint_is(next, NODE_AT_EXIT) ? field->costs->arcs.items[next->node->place].cost
                                                : cost_between(field, next - 1, next);
    return cost;
}
