#include "service/nav/field/area_bends.h"

#include "service/nav/area_walk.h"
#include "service/nav/locate.h"

#include <string.h>

enum { MAX_BORDER_STEPS = 2, SPARE_BENDS = 8 };

typedef struct {
    const FlowField *field;
    Waypoint from, to, bend;
    Segment leg;
    double cost; // to beat; NAN until it is needed
    bool is_found;
} BendSearch;

// Tries a border's end, or the first points along the border where the body fits.
static void try_border_end(BendSearch *search, Vec2 end, Vec2 other_end) {
    const FlowField *field = search->field;
    double radius = field->costs->radius;
    if (segment_distance_sq(search->leg, end) > ARC_REACH * radius * radius)
        return;
    for (int steps = 0; steps <= MAX_BORDER_STEPS && steps * radius < vec2_distance(end, other_end);
         steps++) {
        Waypoint bend =
            waypoint_at(turn_at_end(vec2_along(end, vec2_direction(end, other_end), steps * radius)));
        // A bend that is not beside the leg would lead the body back round its corner.
        Vec2 run = vec2_sub(search->leg.to, search->leg.from);
        double along = vec2_dot(vec2_sub(bend.turn.position, search->leg.from), run) / vec2_length(run);
        if (!(along > TOLERANCE && along < vec2_length(run) - TOLERANCE) ||
            !waypoints_leg_is_open(field, &bend, &bend))
            continue;
        if (isnan(search->cost)) {
            search->cost = waypoints_leg_cost(field, &search->from, &search->to);
            search->cost -= LEAST_SAVING * (fabs(search->cost) + radius);
        }
        double cost =
            waypoints_leg_cost(field, &search->from, &bend) + waypoints_leg_cost(field, &bend, &search->to);
        if (cost < search->cost) {
            search->cost = cost;
            search->bend = bend;
            search->is_found = true;
        }
        if (steps == 0)
            return;
    }
}

static bool find_bend(const FlowField *field, Waypoint from, Waypoint to, Waypoint *bend) {
    const TravelCosts *costs = field->costs;
    const Mesh *mesh = &costs->map->mesh;
    BendSearch search = {field, from, to, .cost = NAN,
                         .leg = tangent_segment(from.turn, to.turn,
                                                tangent_between(from.turn, to.turn, costs->radius).heading,
                                                costs->radius)};
    AreaWalk walk =
        area_walk_begin(costs->work, costs->map, (Point){search.leg.from, 0}, (Point){search.leg.to, 0}, 0);
    for (AreaPiece piece; area_walk_next(&walk, &piece);) {
        for (int edge = 3 * piece.triangle; edge < 3 * piece.triangle + 3; edge++) {
            int twin = edge_cross(mesh, edge, PASS_WALK);
            if (twin == NONE || travel_weight(costs, twin / 3) >= travel_weight(costs, piece.triangle))
                continue;
            Segment border = edge_segment(mesh, edge);
            try_border_end(&search, border.from, border.to);
            try_border_end(&search, border.to, border.from);
        }
    }
    if (search.is_found)
        *bend = (Waypoint){map_locate(costs->work, costs->map, spot_point(search.bend.spot)),
                           .turn = search.bend.turn};
    return search.is_found;
}

double area_bends_leg_cost(const FlowField *field, Waypoint from, Waypoint to) {
    Waypoint bend;
    return find_bend(field, from, to, &bend)
               ? waypoints_leg_cost(field, &from, &bend) + waypoints_leg_cost(field, &bend, &to)
               : waypoints_leg_cost(field, &from, &to);
}

bool area_bends_add_to_widened(const FlowField *field, const TurnList *widened, Waypoints *list, int first,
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

int area_bends_limit(const FlowField *field, const Waypoints *list) {
    return field->costs->area_costs && field->costs->radius > 0 ? list->count + SPARE_BENDS : 0;
}

void area_bends_add(const FlowField *field, Waypoints *list) {
    for (int i = 1, left = area_bends_limit(field, list); i < list->count && left > 0;) {
        Waypoint bend, from = list->items[i - 1], to = list->items[i];
        if ((from.turn.edge == NONE && to.turn.edge == NONE) || !find_bend(field, from, to, &bend)) {
            i++;
            continue;
        }
        RESERVE(field->costs->work, list, 1);
        memmove(list->items + i + 1, list->items + i, (size_t)(list->count++ - i) * sizeof bend);
        list->items[i] = bend;
        left--;
    }
}
