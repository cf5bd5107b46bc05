#include "service/nav/bake/offset.h"

typedef LIST(Vec2) Ring;

static Ring without_repeats(Work *work, const Polygon *polygon) {
    Ring ring = {0};
    for (int i = 0; i < polygon->count; i++)
        if (vec2_distance(polygon->points[i], polygon->points[(i + 1) % polygon->count]) > TOLERANCE)
            PUSH(work, &ring, polygon->points[i]);
    return ring;
}

// The direction of the side that leaves that vertex.
static Vec2 direction_from(Ring ring, int vertex) {
    return vec2_direction(ring.items[vertex % ring.count], ring.items[(vertex + 1) % ring.count]);
}

// The raw offset curve, to the right of each side if `sense` is 1, and to the left if it is -1. At a concave
// corner it loops through the vertex, so that by the nonzero winding rule it encloses the grown polygon.
static Polygon offset_curve(Work *work, Polygon polygon, Ring ring, double margin, double sense) {
    Ring curve = {0};
    for (int i = 0; i < ring.count; i++) {
        Vec2 vertex = ring.items[i], in = direction_from(ring, i + ring.count - 1),
             out = direction_from(ring, i);
        Vec2 before = vec2_along(vertex, vec2_left(in), -sense * margin);
        Vec2 after = vec2_along(vertex, vec2_left(out), -sense * margin);
        double sine = sense * vec2_cross(in, out), cosine = vec2_dot(in, out);
        if (sine < -TOLERANCE) {
            PUSH(work, &curve, before);
            PUSH(work, &curve, vertex);
            PUSH(work, &curve, after);
        } else if (cosine > -0.1) {
            PUSH(work, &curve, vec2_along(before, in, margin * sine / (1 + cosine)));
        } else {
            PUSH(work, &curve, vec2_along(before, in, margin));
            PUSH(work, &curve, vec2_along(after, out, -margin));
        }
    }
    for (int i = 0; i < curve.count; i++)
        curve.items[i] = vec2_in_bounds(curve.items[i]);
    polygon.points = curve.items;
    polygon.count = curve.count;
    return polygon;
}

LayoutDoor offset_door(Work *work, LayoutDoor door, double margin) {
    Polygon drawn = door.shape;
    Ring ring = without_repeats(work, &drawn);
    if (ring.count < 3 || polygon_is_collinear(&drawn))
        return door;
    bool turns_left = false, turns_right = false;
    for (int i = 0; i < ring.count; i++) {
        double sine = vec2_cross(direction_from(ring, i), direction_from(ring, i + 1));
        turns_left |= sine > TOLERANCE;
        turns_right |= sine < -TOLERANCE;
    }
    door.shape = offset_curve(work, drawn, ring, margin, turns_left ? 1 : -1);
    // An outline that crosses itself may wind both ways, so both curves are needed.
    if (turns_left && turns_right) {
        Polygon *other = NEW(work, Polygon, 1);
        *other = offset_curve(work, drawn, ring, margin, -1);
        other->may_be_flat = door.shape.may_be_flat = true;
        door.more = other;
        door.more_count = 1;
    }
    return door;
}
