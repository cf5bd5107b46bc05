// The geometry of a disc's route. Its centre runs along tangents between circles round the corners, and along
// arcs of those circles. A point is the case of radius 0.
#pragma once

#include "service/nav/corners.h"

// The sine by which a route may turn the wrong way at a corner, and still count as taut.
#define TAUT_SLACK 1e-4

// How far the polyline round an arc can be from its corner, in radii.
#define ARC_REACH 1.0125

// A corner that a route passes, a waypoint at which it bends in the open, or an end of the route.
typedef struct {
    Vec2 position;
    int edge;        // see Corner; NONE for an end, and lower for a waypoint
    int8_t side;     // 1 if the corner is on the route's left, -1 if on its right; 0 if it does not matter
    bool is_pinched; // another wall may come near enough to the arc to block it
    uint16_t place;  // for widen_route: the index of the point's turn that is here, or that comes before
} Turn;

typedef LIST(Turn) TurnList;

static inline Turn turn_at_end(Vec2 position) {
    return (Turn){position, NONE, 0, false, 0};
}

static inline Turn turn_at_waypoint(Spot spot) {
    return (Turn){spot.position, NONE - 1 - spot.triangle, 0, false, 0};
}

static inline bool turn_is_waypoint(Turn turn) {
    return turn.edge < NONE;
}

static inline Turn turn_at_corner(const Corner *corner, int side, double radius) {
    return (Turn){corner->spot.position, corner->edge, (int8_t)side,
                  corner->clearance < 2 * ARC_REACH * radius, 0};
}

// `left` is a cross product with `run`, above 0 if the corner is on the route's left. For a corner that is on
// the route's line, the corner's own walls decide.
static inline Turn turn_beside(const Corner *corner, double left, Vec2 run, double radius) {
    if (fabs(left) <= TOLERANCE * (fabs(run.x) + fabs(run.y)))
        left = -vec2_cross(run, vec2_add(corner->normal_before, corner->normal_after));
    return turn_at_corner(corner, left > 0 ? 1 : -1, radius);
}

// The straight part of a route between two turns.
typedef struct {
    Vec2 heading;
    double length; // below 0 if the disc does not fit between the two
} Tangent;

static inline Tangent tangent_between(Turn from, Turn to, double radius) {
    Vec2 run = vec2_sub(to.position, from.position);
    double square = vec2_dot(run, run), aside = (to.side - from.side) * radius;
    if (square <= aside * aside) {
        Vec2 across = vec2_unit_or(run, (Vec2){1, 0});
        return (Tangent){vec2_scale(vec2_left(across), aside > 0 ? -1 : 1),
                         sqrt(square) < fabs(aside) - 2 * TOLERANCE ? -1 : 0};
    }
    double length = sqrt(square - aside * aside);
    return (Tangent){vec2_scale(vec2_along(vec2_scale(run, length), vec2_left(run), -aside), 1 / square),
                     length};
}

// The unit vector from the corner to the disc's centre, where the route has that heading.
static inline Vec2 turn_normal(int side, Vec2 heading) {
    return vec2_scale(vec2_left(heading), -side);
}

static inline Vec2 turn_point(Turn turn, Vec2 heading, double radius) {
    return vec2_along(turn.position, turn_normal(turn.side, heading), radius);
}

static inline Segment tangent_segment(Turn from, Turn to, Vec2 heading, double radius) {
    return (Segment){turn_point(from, heading, radius), turn_point(to, heading, radius)};
}

// Whether the route turns toward the corner, or goes straight on.
static inline bool turn_is_taut(Turn turn, Vec2 arrival, Vec2 departure) {
    return turn.side * vec2_cross(arrival, departure) >= -TAUT_SLACK;
}

// The horizontal length of a polyline.
double route_length(const Point *points, int count);

// Whether the disc can roll round the corner between the two headings, if it fits at both.
bool arc_is_clear(Work *work, const Map *map, Turn turn, Vec2 one, Vec2 other, double radius);

// Appends the corners of a polyline that is tangent to the arc from outside, and at most 0.9% longer.
void arc_add_points(Work *work, const Map *map, Turn turn, Vec2 arrival, Vec2 departure, double radius,
                    PointList *points);

// For a corner or a waypoint. A waypoint's height is the mesh's own, which is enough to tell floors apart.
Spot turn_spot(const Map *map, Turn turn);

// Lists the points of the route through the turns. If the last turn is a corner, the route ends on its
// circle.
void turns_list_points(Work *work, const Map *map, double radius, Point start, Point end,
                       const TurnList *list, PointList *points);
