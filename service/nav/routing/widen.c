#include "service/nav/routing/widen.h"

// A route that needs more than this many tries for each of its turns is going round in circles.
enum { TRIES_PER_TURN = 6, SPARE_TRIES = 24 };

// Changes the next turns, since the wall is in the leg's way. Returns false if no corner of the wall will
// help.
static bool bend_round(const TangentCache *tangents, const Wall *wall, Turn from, Segment leg,
                       TurnList *pending) {
    bool is_start_nearer =
        segment_distance_sq(leg, wall->line.from) < segment_distance_sq(leg, wall->line.to);
    Turn to = pending->items[pending->count - 1];
    Corner scratch;
    const Corner *corner =
        corner_at(tangents->map, is_start_nearer ? wall->edge : edge_next(wall->edge), &scratch);
    if (!corner)
        return false;
    if (corner->edge == from.edge) {
        // The leg slants into a wall of the corner that it leaves, so it must round the wall's far end too.
        corner = corner_at(tangents->map, is_start_nearer ? edge_next(wall->edge) : wall->edge, &scratch);
        if (!corner || corner->edge == to.edge)
            return false;
        PUSH(tangents->work, pending, turn_at_corner(corner, from.side, tangents->radius));
        return true;
    }
    if (corner->edge != to.edge) {
        // The line between the two corners is free, and so tells the sides apart.
        Vec2 run = vec2_sub(to.position, from.position);
        double left = vec2_cross(run, vec2_sub(corner->spot.position, from.position));
        PUSH(tangents->work, pending, turn_beside(corner, left, run, tangents->radius));
        return true;
    }
    // The leg slants into a wall of the corner that it aims at, so the wall's far end takes that corner's
    // place.
    if (pending->count == 1)
        return false;
    pending->count--;
    corner = corner_at(tangents->map, is_start_nearer ? edge_next(wall->edge) : wall->edge, &scratch);
    if (corner && corner->edge != pending->items[pending->count - 1].edge)
        PUSH(tangents->work, pending, turn_at_corner(corner, to.side, tangents->radius));
    return true;
}

bool widen_route(TangentCache *tangents, TurnList *pending, TurnList *widened) {
    Work *work = tangents->work;
    const Map *map = tangents->map;
    double radius = tangents->radius;
    int tries = TRIES_PER_TURN * pending->count + SPARE_TRIES;
    for (Turn *low = pending->items, *high = low + pending->count - 1; low < high; low++, high--) {
        Turn swapped = *low;
        *low = *high;
        *high = swapped;
    }
    widened->count = 0;
    pending->count--;
    PUSH(work, widened, pending->items[pending->count]);
    Vec2 arrival = {0, 0};
    for (; pending->count > 0 && tries > 0; tries--) {
        work_spend(work, 4);
        Turn from = widened->items[widened->count - 1], to = pending->items[pending->count - 1];
        Tangent leg = tangent_between(from, to, radius);
        if (leg.length < 0)
            return false;
        if (!turn_is_taut(from, arrival, leg.heading)) {
            const Turn *last = &widened->items[--widened->count - 1];
            arrival = widened->count > 1 ? tangent_between(last[-1], *last, radius).heading : arrival;
            continue;
        }
        const Wall *wall = tangent_find_obstruction(tangents, from, to, leg.heading);
        if (wall) {
            if (!bend_round(tangents, wall, from, tangent_segment(from, to, leg.heading, radius), pending))
                return false;
        } else if (arc_is_clear(work, map, from, arrival, leg.heading, radius)) {
            PUSH(work, widened, to);
            pending->count--;
            arrival = leg.heading;
        } else {
            return false;
        }
    }
    return pending->count == 0;
}
