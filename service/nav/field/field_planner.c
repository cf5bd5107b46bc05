#include "service/nav/field/field_planner.h"

#include "service/nav/field/area_bends.h"
#include "service/nav/field/refine.h"
#include "service/nav/field/shared_field.h"
#include "service/nav/routing/widen.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"

// The first query for a goal is A*. A second shows that the goal is shared, and starts a field that serves
// any start.
static FlowField *field_for(FieldPlanner *planner, Spot start, Spot end) {
    TravelCosts *costs = planner->costs;
    if (!planner->gaps.work)
        planner->gaps = gaps_find(costs);
    if (planner->is_goal_common) {
        if (!planner->shared.costs || !spots_equal(planner->shared.goal, end))
            planner->shared = shared_field_get(costs, &planner->gaps, end);
        return &planner->shared;
    }
    for (int i = 0; i < FIELDS_KEPT && i < planner->fields_begun; i++) {
        FlowField *field = &planner->fields[i];
        if (!spots_equal(field->goal, end))
            continue;
        if (field->is_aimed && !vec2_equal(field->aim, start.position))
            flow_field_begin(field, end, NULL);
        return field;
    }
    FlowField *field = &planner->fields[planner->fields_begun++ % FIELDS_KEPT];
    field->costs = costs;
    field->gaps = &planner->gaps;
    flow_field_begin(field, end, &start);
    return field;
}

static bool is_straight(const FieldPlanner *planner, Spot start, Spot end) {
    const TravelCosts *costs = planner->costs;
    double length = vec2_distance(start.position, end.position);
    return trace_line(costs->work, &costs->map->mesh, start, end, PASS_WALK) &&
           walls_are_clear(costs->work, costs->map, (Segment){start.position, end.position}, costs->radius) &&
           travel_line_cost(costs, spot_point(start), spot_point(end)) <= length + TOLERANCE &&
           length <= travel_shortcut_bound(costs, start.position);
}

// Makes `widened` and `stretch` the body's way between two waypoints with only corners between them.
static bool widen_stretch(FieldPlanner *planner, const Waypoint *first, const Waypoint *last) {
    Work *work = planner->costs->work;
    const Map *map = planner->costs->map;
    double radius = planner->costs->radius;
    TurnList *turns = radius > 0 ? &planner->pending : &planner->widened;
    turns->count = 0;
    for (const Waypoint *waypoint = first; waypoint <= last; waypoint++)
        PUSH(work, turns, waypoint->turn);
    if (radius > 0 && !widen_route(&planner->planner->tangents, turns, &planner->widened))
        return last->turn.edge == NONE && planner_search(planner->planner, first->spot, last->spot,
                                                         &planner->widened, &planner->stretch);
    turns_list_points(work, map, radius, spot_point(first->spot), spot_point(last->spot), &planner->widened,
                      &planner->stretch);
    return true;
}

static void append_stretch(FieldPlanner *planner, const Waypoint *first, RouteLeg *leg) {
    Work *work = planner->costs->work;
    for (int i = 1; i < planner->stretch.count; i++)
        PUSH(work, &leg->points, planner->stretch.items[i]);
    if (leg->links.count > 0)
        return;
    if (leg->turns.count > 1)
        leg->turns.items[leg->turns.count - 1] = turn_at_waypoint(first->spot);
    for (int i = 1; i < planner->widened.count; i++)
        PUSH(work, &leg->turns, planner->widened.items[i]);
}

static bool build_leg(FieldPlanner *planner, const FlowField *field, RouteLeg *leg) {
    const TravelCosts *costs = planner->costs;
    Work *work = costs->work;
    Waypoints *list = &planner->waypoints;
    leg->points.count = leg->turns.count = leg->links.count = 0;
    PUSH(work, &leg->points, spot_point(list->items->spot));
    PUSH(work, &leg->turns, list->items->turn);
    int bends_left = area_bends_limit(field, list);
    for (int first = 0, last = 1; last < list->count; last++) {
        const Waypoint *next = &list->items[last];
        if (waypoint_is(next, NODE_AT_EXIT)) {
            const LinkArc *arc = &costs->arcs.items[next->node->place];
            PUSH(work, &leg->links, (RouteLink){arc->link, arc->is_reversed, leg->points.count - 1});
            PUSH(work, &leg->points, spot_point(next->spot));
        } else if (next->turn.edge != NONE && last < list->count - 1) {
            continue;
        } else if (!widen_stretch(planner, &list->items[first], next)) {
            return false;
        } else if (bends_left > 0 && area_bends_add_to_widened(field, &planner->widened, list, first, last)) {
            bends_left--;
            last = first;
        } else {
            append_stretch(planner, &list->items[first], leg);
        }
        first = last;
    }
    const Waypoint *end = &list->items[list->count - 1];
    leg->is_truncated = !waypoint_is(end, NODE_AT_GOAL);
    if (leg->is_truncated) {
        Point last = leg->points.items[leg->points.count - 1];
        Vec2 onward = vec2_direction(end->node->at, field->nodes.items[end->node->parent].at);
        PUSH(work, &leg->points, (Point){vec2_along(last.at, onward, end->node->length), last.height});
    }
    return true;
}

static void set_straight(Work *work, Spot start, Spot end, RouteLeg *leg) {
    leg->points.count = leg->turns.count = leg->links.count = 0;
    leg->is_truncated = false;
    leg->cost = vec2_distance(start.position, end.position);
    for (int i = 0; i < 2; i++) {
        PUSH(work, &leg->points, spot_point(i == 0 ? start : end));
        PUSH(work, &leg->turns, turn_at_end(leg->points.items[i].at));
    }
}

static bool follow_field(FieldPlanner *planner, const FlowField *field, Spot start, FieldAnswer answer,
                         double run, RouteLeg *leg) {
    waypoints_list(field, start, answer.node, run, &planner->waypoints);
    refine_route(field, &planner->planner->tangents, &planner->widened, &planner->waypoints);
    if (answer.rival != NONE) {
        waypoints_list(field, start, answer.rival, run, &planner->rival);
        refine_route(field, &planner->planner->tangents, &planner->widened, &planner->rival);
        if (waypoints_cost(field, &planner->rival) < waypoints_cost(field, &planner->waypoints)) {
            Waypoints spare = planner->waypoints;
            planner->waypoints = planner->rival;
            planner->rival = spare;
        }
    }
    leg->cost = answer.cost;
    return build_leg(planner, field, leg);
}

bool field_planner_find(FieldPlanner *planner, Spot start, Spot end, double run, RouteLeg *leg) {
    if (is_straight(planner, start, end)) {
        set_straight(planner->costs->work, start, end, leg);
        return true;
    }
    FlowField *field = field_for(planner, start, end);
    FieldAnswer first = flow_field_query(field, start, INFINITY);
    if (first.node == NONE)
        return false;
    // The search that mends a stretch needs both of its ends.
    return follow_field(planner, field, start, first, run, leg) ||
           (run < INFINITY && follow_field(planner, field, start, first, INFINITY, leg));
}

double field_planner_cost(FieldPlanner *planner, Spot start, Spot end, double most) {
    if (is_straight(planner, start, end))
        return vec2_distance(start.position, end.position);
    FieldAnswer answer = flow_field_query(field_for(planner, start, end), start, most);
    return answer.node == NONE ? INFINITY : answer.cost;
}

// If the end leads to a goal that the start does not, the start does not lead to the end.
bool field_planner_rules_out(FieldPlanner *planner, Spot start, Spot end) {
    for (FlowField *field = planner->fields; field < planner->fields + FIELDS_KEPT; field++)
        if (field->nodes.count > 0 && field->open.count == 0 &&
            flow_field_query(field, start, INFINITY).node == NONE &&
            flow_field_query(field, end, INFINITY).node != NONE)
            return true;
    return false;
}
