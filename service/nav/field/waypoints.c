#include "service/nav/field/waypoints.h"

#include "service/base/angle.h"
#include "service/nav/locate.h"
#include "service/nav/routing/route_cursor.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"

// Widening may drop or move the last turns of a truncated list.
enum { SPARE_TURNS = 3 };

enum { MAX_PUSHES = 4 };

Spot waypoints_spot_on_border(const FlowField *field, const PortalSample *sample, Vec2 at) {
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
    case NODE_AT_BORDER:
        return waypoints_spot_on_border(field, &field->portals.samples.items[node->place], node->at);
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
        // A route that passes a vertex on a border has a node there for each triangle. The first may yet
        // slide away.
        const Waypoint *last = &list->items[list->count - 1];
        bool is_repeat = node->kind <= NODE_AT_BORDER && last->node && vec2_equal(node->at, from) &&
                         (node->kind == NODE_AT_BORDER ? vec2_equal(node->at, field->nodes.items[index].at)
                                                       : !waypoint_is(last, NODE_AT_BORDER));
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

// The cost of rolling round the turn's corner from that heading to the middle of the corner's arc. It is
// below 0 past the middle.
static double cost_to_middle(const TravelCosts *costs, Turn turn, Vec2 heading) {
    Corner scratch;
    const Corner *corner = turn.edge == NONE ? NULL : corner_at(costs->map, turn.edge, &scratch);
    if (!corner)
        return 0;
    Vec2 middle = angle_rotate(corner->normal_after, corner->turn / 2);
    Spot spot =
        map_locate(costs->work, costs->map, (Point){vec2_along(turn.position, middle, costs->radius), 0});
    return travel_weight(costs, spot.triangle) * costs->radius * turn.side *
           angle_between(turn_normal(turn.side, heading), middle) / DEGREES_PER_RADIAN;
}

double waypoints_leg_cost(const FlowField *field, const Waypoint *from, const Waypoint *to) {
    const TravelCosts *costs = field->costs;
    if (costs->radius == 0 || (from->turn.edge == NONE && to->turn.edge == NONE))
        return travel_line_cost(costs, spot_point(from->spot), spot_point(to->spot));
    Vec2 heading = tangent_between(from->turn, to->turn, costs->radius).heading;
    Segment leg = tangent_segment(from->turn, to->turn, heading, costs->radius);
    return travel_line_cost(costs, (Point){leg.from, 0}, (Point){leg.to, 0}) +
           cost_to_middle(costs, to->turn, heading) - cost_to_middle(costs, from->turn, heading);
}

bool waypoints_leg_is_open(const FlowField *field, const Waypoint *from, const Waypoint *to) {
    const TravelCosts *costs = field->costs;
    if (costs->radius == 0)
        return trace_line(costs->work, &costs->map->mesh, from->spot, to->spot, PASS_WALK);
    Tangent leg = tangent_between(from->turn, to->turn, costs->radius);
    return leg.length >= 0 &&
           walls_are_clear(costs->work, costs->map,
                           tangent_segment(from->turn, to->turn, leg.heading, costs->radius), costs->radius);
}

double waypoints_cost(const FlowField *field, const Waypoints *list) {
    const Waypoint *last = list->items + list->count - 1;
    double cost = last->node->cost;
    for (const Waypoint *next = list->items + 1; next <= last; next++)
        cost += waypoint_is(next, NODE_AT_EXIT) ? field->costs->arcs.items[next->node->place].cost
                                                : waypoints_leg_cost(field, next - 1, next);
    return cost;
}
