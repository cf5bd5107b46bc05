#include "service/nav/field/refine.h"

#include "service/nav/field/area_bends.h"

enum { MAX_ROUNDS = 6, MAX_HALVINGS = 2, MOST_DROPPED = 2 };

static bool is_free_bend(const Waypoint *waypoint) {
    return waypoint->node && waypoint->node->kind <= NODE_AT_BORDER && waypoint->turn.edge == NONE;
}

static double mean_weight(const FlowField *field, const Waypoint *from, const Waypoint *to) {
    return (travel_line_cost(field->costs, spot_point(from->spot), spot_point(to->spot)) + TOLERANCE) /
           (vec2_distance(from->turn.position, to->turn.position) + TOLERANCE);
}

static bool slide(const FlowField *field, Waypoint *bend) {
    const PortalSample *sample = &field->portals.samples.items[bend->node->place];
    const Waypoint *from = bend - 1, *to = bend + 1;
    double before = waypoints_leg_cost(field, from, bend), after = waypoints_leg_cost(field, bend, to);
    Vec2 best = portals_refract(&field->portals, sample, from->turn.position, mean_weight(field, from, bend),
                                to->turn.position, mean_weight(field, bend, to));
    // A wall or another area may be in the way of the whole move.
    for (int halvings = 0; halvings <= MAX_HALVINGS; halvings++) {
        Waypoint moved = {waypoints_spot_on_border(field, sample, best), turn_at_end(best), bend->node};
        if (waypoints_leg_cost(field, from, &moved) + waypoints_leg_cost(field, &moved, to) <
                before + after - LEAST_SAVING * fabs(before + after) &&
            waypoints_leg_is_open(field, from, &moved) && waypoints_leg_is_open(field, &moved, to)) {
            *bend = moved;
            return true;
        }
        if (vec2_distance(best, bend->turn.position) < LEAST_SAVING * (before + after))
            break;
        best = vec2_scale(vec2_add(best, bend->turn.position), 0.5);
    }
    return false;
}

// Whether a straight line is as cheap as the `count` bends from `first`.
static bool is_needless(const FlowField *field, const Waypoint *first, int count) {
    if (!waypoints_leg_is_open(field, first - 1, first + count))
        return false;
    double cost = 0;
    for (int i = 0; i <= count; i++)
        cost += waypoints_leg_cost(field, first + i - 1, first + i);
    return waypoints_leg_cost(field, first - 1, first + count) <= cost + TOLERANCE;
}

// Returns how many bends from `bend` can go. A corner can go only beside a bend that may have moved.
static int count_needless(const FlowField *field, const Waypoint *bend, const Waypoint *last) {
    if (!waypoint_is_at_link(bend) && (vec2_equal(bend->turn.position, bend[1].turn.position) ||
                                       vec2_equal(bend->turn.position, bend[-1].turn.position)))
        return 1;
    if (!is_free_bend(bend - 1) && !is_free_bend(bend) && !is_free_bend(bend + 1))
        return 0;
    for (int count = 1;
         count <= MOST_DROPPED && bend + count <= last && !waypoint_is_at_link(&bend[count - 1]); count++)
        if (is_needless(field, bend, count))
            return count;
    return 0;
}

void refine_route(const FlowField *field, Waypoints *list) {
    area_bends_add(field, list);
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
