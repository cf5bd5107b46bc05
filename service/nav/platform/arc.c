#include "service/nav/platform/arc.h"

Parabola parabola_of(Arc arc) {
    double up = sqrt(arc.rise), down = sqrt(max_of(arc.from.y + arc.rise - arc.to.y, 0));
    Box box = box_with(box_around((Segment){arc.from, arc.to}), (Vec2){arc.from.x, arc.from.y + arc.rise});
    return (Parabola){
        arc.from, {arc.to.x - arc.from.x, 2 * up * (up + down)}, (up + down) * (up + down), box};
}

// Returns the root at which a * t * t + b * t + c is falling, or infinity.
static double falling_root(double a, double b, double c) {
    double square = b * b - 4 * a * c;
    if (square < 0 || (b >= 0 && a == 0))
        return INFINITY;
    return b < 0 ? 2 * c / (sqrt(square) - b) : (-b - sqrt(square)) / (2 * a);
}

double parabola_crosses(const Parabola *curve, Segment line, double height) {
    Vec2 run = vec2_sub(line.to, line.from), normal = vec2_left(run);
    double length = vec2_length(run);
    double time = falling_root(-normal.y * curve->sag, vec2_dot(normal, curve->velocity),
                               vec2_dot(normal, vec2_sub(curve->from, line.from)) - height * length);
    if (!(time >= 0 && time <= 1))
        return INFINITY;
    double along = vec2_dot(run, vec2_sub(parabola_at(curve, time), line.from));
    return along >= 0 && along <= length * length ? time : INFINITY;
}

// Bisects the curve until a chord is within `slack` of it. Each part lies at most `bulge` above its chord.
static double meets_point(const Parabola *curve, const ContactQuery *query, Span times, Vec2 point) {
    Segment chord = {parabola_at(curve, times.enter), parabola_at(curve, times.leave)};
    double half = (times.leave - times.enter) / 2, bulge = curve->sag * half * half, reach = query->reach;
    if (segment_distance_sq(chord, point) >= (reach + bulge) * (reach + bulge) ||
        point.y < min_of(chord.from.y, chord.to.y) - reach)
        return INFINITY;
    if (query->takes_any && vec2_distance_sq(chord.to, point) < reach * reach)
        return times.leave;
    if (bulge <= query->slack) {
        double length = vec2_distance(chord.from, chord.to);
        double run =
            line_near_point(chord.from, vec2_direction(chord.from, chord.to), point, reach + bulge).enter;
        return times.enter + (length > 0 ? 2 * half * clamp(run / length, 0, 1) : 0);
    }
    double first = meets_point(curve, query, (Span){times.enter, times.enter + half}, point);
    return first < INFINITY ? first
                            : meets_point(curve, query, (Span){times.enter + half, times.leave}, point);
}

double parabola_meets_wall(const Parabola *curve, const ContactQuery *query, Segment wall) {
    Box near = box_grown(curve->box, query->reach);
    if (!boxes_overlap(near, box_around(wall)))
        return INFINITY;
    Span times = query->times;
    double first = parabola_crosses(curve, wall, query->reach);
    first = first >= times.enter && first <= times.leave ? first : INFINITY;
    const Vec2 ends[] = {wall.from, wall.to};
    for (int i = 0; i < COUNT_OF(ends) && !(query->takes_any && first < INFINITY); i++)
        if (boxes_overlap(near, (Box){ends[i], ends[i]}))
            first = min_of(
                first, meets_point(curve, query, (Span){times.enter, min_of(first, times.leave)}, ends[i]));
    return first;
}
