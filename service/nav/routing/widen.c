#include "service/nav/routing/widen.h"

// A route that needs more than this many tries for each of its turns is going round in circles.
enum { TRIES_PER_TURN = 6, SPARE_TRIES = 64 };

// Returns the turn at a corner that the leg between the two turns grazes. The point's route is free, and so
// tells the corner's side. The line between the two turns may not be.
static Turn turn_by_route(const TurnList *route, const Corner *corner, Turn from, Turn to, double radius) {
    const Turn *turns = route->items;
    int nearest = from.place, last = to.place < route->count - 1 ? to.place : route->count - 2;
    double least = INFINITY;
    Vec2 at = corner->spot.position;
    for (int i = from.place < last ? from.place : last; i <= last; i++) {
        double square = segment_distance_sq((Segment){turns[i].position, turns[i + 1].position}, at);
        nearest = square < least ? i : nearest;
        least = min_of(least, square);
    }
    Vec2 run = vec2_sub(turns[nearest + 1].position, turns[nearest].position);
    Turn turn = turn_beside(corner, vec2_cross(run, vec2_sub(at, turns[nearest].position)), run, radius);
    turn.place = (uint16_t)nearest;
    return turn;
}

// Changes the next turns, since the wall is in the leg's way. Returns false if no corner of the wall will
// help.
static bool bend_round(const TangentCache *tangents, const TurnList *route, const Wall *wall, Turn from,
                       Segment leg, TurnList *pending) {
    bool is_start_nearer =
        segment_distance_sq(leg, wall->line.from) < segment_distance_sq(leg, wall->line.to);
    Turn to = pending->items[pending->count - 1], turn;
    Corner scratch;
    const Corner *corner =
        corner_at(tangents->map, is_start_nearer ? wall->edge : edge_next(wall->edge), &scratch);
    if (!corner)
        return false;
    if (corner->edge != from.edge && corner->edge != to.edge) {
        turn = turn_by_route(route, corner, from, to, tangents->radius);
        PUSH(tangents->work, pending, turn);
        return true;
    }
    // The leg slants into a wall of one of its own corners, so it must round that wall's far end.
    Turn own = corner->edge == from.edge ? from : to;
    corner = corner_at(tangents->map, is_start_nearer ? edge_next(wall->edge) : wall->edge, &scratch);
    if (own.edge == to.edge && --pending->count == 0)
        return false;
    if (!corner || corner->edge == pending->items[pending->count - 1].edge)
        return own.edge == to.edge;
    turn = turn_at_corner(corner, own.side, tangents->radius);
    turn.place = from.place;
    PUSH(tangents->work, pending, turn);
    return true;
}

bool widen_route(TangentCache *tangents, const TurnList *route, TurnList *widened) {
    Work *work = tangents->work;
    const Map *map = tangents->map;
    double radius = tangents->radius;
    if (route->count > UINT16_MAX)
        return false;
    TurnList *pending = &tangents->pending;
    pending->count = widened->count = 0;
    RESERVE(work, pending, route->count);
    for (int i = route->count - 1; i > 0; i--) {
        pending->items[pending->count] = route->items[i];
        pending->items[pending->count++].place = (uint16_t)i;
    }
    PUSH(work, widened, route->items[0]);
    Vec2 arrival = {0, 0};
    for (int tries = TRIES_PER_TURN * route->count + SPARE_TRIES; pending->count > 0 && tries > 0; tries--) {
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
            if (!bend_round(tangents, route, wall, from, tangent_segment(from, to, leg.heading, radius),
                            pending))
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
