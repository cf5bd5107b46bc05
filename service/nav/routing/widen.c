#include "service/nav/routing/widen.h"

// A route that needs more than this many tries for each of its turns is going round in circles.
enum { TRIES_PER_TURN = 6, SPARE_TRIES = 64 };

// A widened route is within a radius of the point's, so it can graze only corners that are this many radii
// from that.
#define GRAZING_REACH (2 * ARC_REACH)

// Adds a corner that the leg between the two turns grazes, on that `side` unless that is 0. The point's route
// is free, and so tells the side. The line between the two turns may not be. Returns false for a corner that
// is too far.
static bool add_corner(const TangentCache *tangents, const TurnList *route, const Corner *corner, int side,
                       Turn from, Turn to, TurnList *pending) {
    const Turn *turns = route->items;
    int nearest = 0, last = to.place < route->count - 1 ? to.place : route->count - 2;
    double least = INFINITY, radius = tangents->radius;
    Vec2 at = corner->spot.position;
    for (int i = from.place < last ? from.place : last; i <= last; i++) {
        double square = segment_distance_sq((Segment){turns[i].position, turns[i + 1].position}, at);
        nearest = square < least ? i : nearest;
        least = min_of(least, square);
    }
    Vec2 run = vec2_sub(turns[nearest + 1].position, turns[nearest].position);
    Turn turn =
        side != 0 ? turn_at_corner(corner, side, radius)
                  : turn_beside(corner, vec2_cross(run, vec2_sub(at, turns[nearest].position)), run, radius);
    turn.place = (uint16_t)nearest;
    PUSH(tangents->work, pending, turn);
    return sqrt(least) <= GRAZING_REACH * radius;
}

// Changes the next turns, since the wall is in the leg's way. Returns false if no corner of the wall will
// help.
static bool bend_round(const TangentCache *tangents, const TurnList *route, const Wall *wall, Turn from,
                       Segment leg, TurnList *pending) {
    bool is_start_nearer =
        segment_distance_sq(leg, wall->line.from) < segment_distance_sq(leg, wall->line.to);
    Turn to = pending->items[pending->count - 1];
    Corner scratch;
    const Corner *corner =
        corner_at(tangents->map, is_start_nearer ? wall->edge : edge_next(wall->edge), &scratch);
    if (!corner || corner->edge == from.edge)
        return false;
    if (corner->edge != to.edge) {
        // A corner that is not between the leg's own would lead the route all the way round its obstacle.
        Vec2 run = vec2_sub(leg.to, leg.from), at = corner->spot.position;
        if (!add_corner(tangents, route, corner, 0, from, to, pending))
            return false;
        Turn *added = &pending->items[pending->count - 1];
        if (added->side == to.side && vec2_dot(vec2_sub(at, to.position), run) > 0) {
            added[-1] = *added;
            return --pending->count > 1;
        }
        return added->side != from.side || vec2_dot(vec2_sub(at, from.position), run) > 0;
    }
    // The leg slants into a wall of the corner that it aims at, so the wall's far end takes that corner's
    // place.
    corner = corner_at(tangents->map, is_start_nearer ? edge_next(wall->edge) : wall->edge, &scratch);
    if (--pending->count == 0)
        return false;
    Turn next = pending->items[pending->count - 1];
    return !corner || corner->edge == next.edge ||
           add_corner(tangents, route, corner, to.side, from, next, pending);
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
    widened->items[0].place = 0;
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
