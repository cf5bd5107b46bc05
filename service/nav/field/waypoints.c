#include "service/nav/field/waypoints.h"

#include "service/nav/area_walk.h"
#include "service/nav/locate.h"
#include "service/nav/routing/route_cursor.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"

// Widening may drop or move the last turns of a truncated list.
enum { SPARE_TURNS = 3 };

enum { MAX_ROUNDS = 6, BISECTIONS = 20, MOST_DROPPED = 2 };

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

// Returns false if the body cannot bend at the node.
static bool waypoint_of(const FlowField *field, Vec2 from, const FunnelNode *node, Waypoint *waypoint) {
    const TravelCosts *costs = field->costs;
    *waypoint = (Waypoint){spot_of(field, node), turn_at_end(node->at), node};
    if (node->kind != NODE_AT_VERTEX)
        return true;
    Corner scratch;
    const Corner *corner = corner_at(costs->map, node->place, &scratch);
    if (!corner)
        return walls_are_clear(costs->work, costs->map, (Segment){node->at, node->at}, costs->radius);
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

static bool crosses_gap(const FlowField *field, Spot from, Spot to) {
    if (field->gaps->items.count == 0)
        return false;
    AreaWalk walk =
        area_walk_begin(field->costs->work, field->costs->map, spot_point(from), spot_point(to), 0);
    Vec2 at = from.position;
    for (AreaPiece piece; area_walk_next(&walk, &piece);) {
        Vec2 end = vec2_along(at, walk.direction, piece.length);
        if (gaps_part(field->gaps, piece.triangle, at, end))
            return true;
        at = end;
    }
    return false;
}

static double cost_between(const FlowField *field, Spot from, Spot to) {
    return travel_line_cost(field->costs, spot_point(from), spot_point(to));
}

static bool is_open(const FlowField *field, Spot from, Spot to) {
    return trace_line(field->costs->work, &field->costs->map->mesh, from, to, PASS_WALK) &&
           !crosses_gap(field, from, to);
}

static bool is_free_bend(const Waypoint *waypoint) {
    return waypoint->node && waypoint->node->kind <= NODE_AT_BORDER && waypoint->turn.edge == NONE;
}

// Finds the point of the line through which the two legs cost least, by bisection on the derivative.
static Vec2 refract(Vec2 from, double weight, Segment line, Vec2 to, double other_weight) {
    Vec2 run = vec2_sub(line.to, line.from), at = line.from;
    double low = 0, high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        at = vec2_along(line.from, run, (low + high) / 2);
        double slope = weight * vec2_dot(run, vec2_sub(at, from)) * vec2_distance(at, to) +
                       other_weight * vec2_dot(run, vec2_sub(at, to)) * vec2_distance(at, from);
        *(slope > 0 ? &high : &low) = (low + high) / 2;
    }
    return at;
}

static bool slide(const FlowField *field, Waypoint *bend) {
    const PortalSample *sample = &field->portals.samples.items[bend->node->place];
    Spot from = bend[-1].spot, to = bend[1].spot;
    double before = cost_between(field, from, bend->spot), after = cost_between(field, bend->spot, to);
    Segment edge = edge_segment(&field->costs->map->mesh, sample->edge);
    Vec2 run = vec2_sub(edge.to, edge.from);
    Vec2 at = refract(
        from.position, (before + TOLERANCE) / (vec2_distance(from.position, bend->spot.position) + TOLERANCE),
        (Segment){vec2_along(edge.from, run, sample->free.enter),
                  vec2_along(edge.from, run, sample->free.leave)},
        to.position, (after + TOLERANCE) / (vec2_distance(bend->spot.position, to.position) + TOLERANCE));
    Spot spot = spot_on_border(field, sample, at);
    work_spend(field->costs->work, BISECTIONS);
    if (cost_between(field, from, spot) + cost_between(field, spot, to) >=
            (before + after) * (1 - LEAST_GAIN) ||
        !is_open(field, from, spot) || !is_open(field, spot, to))
        return false;
    bend->spot = spot;
    bend->turn.position = at;
    return true;
}

// Whether a straight line is as cheap as the `count` bends from `first`.
static bool is_needless(const FlowField *field, const Waypoint *first, int count) {
    double cost = 0;
    for (int i = 0; i <= count; i++)
        cost += cost_between(field, first[i - 1].spot, first[i].spot);
    return cost_between(field, first[-1].spot, first[count].spot) <= cost + TOLERANCE &&
           is_open(field, first[-1].spot, first[count].spot);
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
        has_changed = false;
        for (Waypoint *bend = kept + 1; bend < last;) {
            bend[-1] = *kept;
            int needless = count_needless(field, bend, last);
            has_changed |= needless > 0 || (waypoint_is(bend, NODE_AT_BORDER) && slide(field, bend));
            if (needless == 0)
                *++kept = *bend;
            bend += needless > 0 ? needless : 1;
        }
        *++kept = *last;
        list->count = (int)(kept - list->items) + 1;
    }
}
