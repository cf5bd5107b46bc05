#include "service/nav/field/refine.h"

#include "service/nav/field/area_bends.h"
#include "service/nav/routing/widen.h"
#include "service/nav/trace.h"

enum { MAX_ROUNDS = 6, MAX_HALVINGS = 2, MOST_DROPPED = 2 };

typedef struct {
    const FlowField *field;
    TangentCache *tangents;
    TurnList *widened; // scratch memory
} Refiner;

// The cost of the body's way along the straight line between two waypoints, round any corners that it grazes;
// or infinity. A leg that only looked cheap could send a walker back and forth for ever.
static double way_cost(const Refiner *refiner, const Waypoint *from, const Waypoint *to) {
    const FlowField *field = refiner->field;
    const TravelCosts *costs = field->costs;
    if (waypoints_leg_is_open(field, from, to))
        return waypoints_leg_cost(field, from, to);
    TurnList line = {(Turn[]){from->turn, to->turn}, 2, 2};
    if (costs->radius == 0 || !costs->area_costs ||
        !trace_line(costs->work, &costs->map->mesh, from->spot, to->spot, PASS_WALK) ||
        !widen_route(refiner->tangents, &line, refiner->widened))
        return INFINITY;
    double cost = 0;
    for (int i = 1; i < refiner->widened->count; i++)
        cost += area_bends_leg_cost(field, waypoint_at(refiner->widened->items[i - 1]),
                                    waypoint_at(refiner->widened->items[i]));
    return cost;
}

// For legs that are already in the route, which the general search will mend if it must.
static double present_cost(const Refiner *refiner, const Waypoint *from, int legs) {
    double sum = 0;
    for (const Waypoint *to = from + 1; to <= from + legs; to++) {
        double cost = way_cost(refiner, to - 1, to);
        sum += cost < INFINITY ? cost : waypoints_leg_cost(refiner->field, to - 1, to);
    }
    return sum;
}

static bool is_free_bend(const Waypoint *waypoint) {
    return waypoint->node && waypoint->node->kind <= NODE_AT_BORDER && waypoint->turn.edge == NONE;
}

static double mean_weight(const FlowField *field, const Waypoint *from, const Waypoint *to) {
    return (travel_line_cost(field->costs, spot_point(from->spot), spot_point(to->spot)) + TOLERANCE) /
           (vec2_distance(from->turn.position, to->turn.position) + TOLERANCE);
}

static bool slide(const Refiner *refiner, Waypoint *bend) {
    const FlowField *field = refiner->field;
    const PortalSample *sample = &field->portals.samples.items[bend->node->place];
    const Waypoint *from = bend - 1, *to = bend + 1;
    double cost = present_cost(refiner, from, 2), least_saving = LEAST_SAVING * fabs(cost);
    Vec2 best = portals_refract(&field->portals, sample, from->turn.position, mean_weight(field, from, bend),
                                to->turn.position, mean_weight(field, bend, to));
    // A wall or another area may be in the way of the whole move.
    for (int halvings = 0; halvings <= MAX_HALVINGS; halvings++) {
        Waypoint moved = {waypoints_spot_on_border(field, sample, best), turn_at_end(best), bend->node};
        if (way_cost(refiner, from, &moved) + way_cost(refiner, &moved, to) < cost - least_saving) {
            *bend = moved;
            return true;
        }
        if (vec2_distance(best, bend->turn.position) < least_saving)
            break;
        best = vec2_scale(vec2_add(best, bend->turn.position), 0.5);
    }
    return false;
}

// Whether a straight line is as cheap as the `count` bends from `first`.
static bool is_needless(const Refiner *refiner, const Waypoint *first, int count) {
    double cost = way_cost(refiner, first - 1, first + count);
    return cost < INFINITY && cost <= present_cost(refiner, first - 1, count + 1) + TOLERANCE;
}

// Returns how many bends from `bend` can go. A corner can go only beside a bend that may have moved.
static int count_needless(const Refiner *refiner, const Waypoint *bend, const Waypoint *last) {
    if (!waypoint_is_at_link(bend) && (vec2_equal(bend->turn.position, bend[1].turn.position) ||
                                       vec2_equal(bend->turn.position, bend[-1].turn.position)))
        return 1;
    if (!is_free_bend(bend - 1) && !is_free_bend(bend) && !is_free_bend(bend + 1))
        return 0;
    for (int count = 1;
         count <= MOST_DROPPED && bend + count <= last && !waypoint_is_at_link(&bend[count - 1]); count++)
        if (is_needless(refiner, bend, count))
            return count;
    return 0;
}

void refine_route(const FlowField *field, TangentCache *tangents, TurnList *scratch, Waypoints *list) {
    Refiner refiner = {field, tangents, scratch};
    area_bends_add(field, list);
    bool has_changed = true;
    for (int round = 0; round < MAX_ROUNDS && has_changed; round++) {
        Waypoint *kept = list->items, *last = list->items + list->count - 1;
        has_changed = round == 0 && field->costs->area_costs;
        for (Waypoint *bend = kept + 1; bend < last;) {
            bend[-1] = *kept;
            has_changed |= waypoint_is(bend, NODE_AT_BORDER) && slide(&refiner, bend);
            // A bend that has yet to find its place may seem needless.
            int needless = round > 0 || !field->costs->area_costs ? count_needless(&refiner, bend, last) : 0;
            has_changed |= needless > 0;
            if (needless == 0)
                *++kept = *bend;
            bend += needless > 0 ? needless : 1;
        }
        *++kept = *last;
        list->count = (int)(kept - list->items) + 1;
    }
}
