#include "service/nav/routing/widen.h"

#include "service/nav/walls.h"

// A route that needs more than this many tries for each of its turns is going round in circles.
enum { TRIES_PER_TURN = 6, SPARE_TRIES = 24 };

// Finds the end of the wall that the leg would graze most deeply. Returns false if neither end is a corner
// that the leg can be bent round.
static bool find_grazed_corner(const Map *map, const Wall *wall, Turn from, Turn to, Segment leg,
                               double radius, Turn *grazed) {
    double before = segment_distance_sq(leg, wall->line.from),
           after = segment_distance_sq(leg, wall->line.to);
    Corner scratch;
    const Corner *corner = corner_at(map, before < after ? wall->edge : edge_next(wall->edge), &scratch);
    if (!corner || min_of(before, after) >= radius * radius || corner->edge == from.edge ||
        corner->edge == to.edge)
        return false;
    // The line between the two corners is free, and so tells the sides apart. Only for a corner that is on
    // that line do the corner's own walls decide.
    Vec2 run = vec2_sub(to.position, from.position);
    double left = vec2_cross(run, vec2_sub(corner->spot.position, from.position));
    if (fabs(left) <= TOLERANCE * (fabs(run.x) + fabs(run.y)))
        left = -vec2_cross(run, vec2_add(corner->normal_before, corner->normal_after));
    *grazed = turn_at_corner(corner, left > 0 ? 1 : -1, radius);
    return true;
}

bool widen_route(Work *work, const Map *map, double radius, TurnList *pending, TurnList *widened) {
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
        Turn from = widened->items[widened->count - 1], to = pending->items[pending->count - 1], grazed;
        Tangent leg = tangent_between(from, to, radius);
        if (leg.length < 0)
            return false;
        if (!turn_is_taut(from, arrival, leg.heading)) {
            const Turn *last = &widened->items[--widened->count - 1];
            arrival = widened->count > 1 ? tangent_between(last[-1], *last, radius).heading : arrival;
            continue;
        }
        Segment line = tangent_segment(from, to, leg.heading, radius);
        const Wall *wall = walls_find_obstruction(work, map, line, radius);
        if (wall) {
            if (!find_grazed_corner(map, wall, from, to, line, radius, &grazed))
                return false;
            PUSH(work, pending, grazed);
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
