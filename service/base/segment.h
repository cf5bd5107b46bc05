// Distances to line segments on the ground plane.
#pragma once

#include "service/base/vec.h"

#include <float.h>

typedef struct {
    Vec2 from, to;
} Segment;

// An interval of a line, as distances from the line's start.
typedef struct {
    double enter, leave;
} Span;

#define EMPTY_SPAN ((Span){INFINITY, -INFINITY})

static inline Span span_with(Span span, double value) {
    return (Span){min_of(span.enter, value), max_of(span.leave, value)};
}

static inline Vec2 segment_nearest(Segment segment, Vec2 point) {
    Vec2 run = vec2_sub(segment.to, segment.from);
    double progress = vec2_dot(vec2_sub(point, segment.from), run), whole = vec2_dot(run, run);
    if (progress <= 0)
        return segment.from;
    return progress >= whole ? segment.to : vec2_along(segment.from, run, progress / whole);
}

// The offset from the point to the segment. It is branchless, and may round differently from segment_nearest.
static inline Vec2 segment_gap(Segment segment, Vec2 point) {
    Vec2 run = vec2_sub(segment.to, segment.from), offset = vec2_sub(point, segment.from);
    // GCC would compile a clamp between constants as branches.
    double progress = vec2_dot(offset, run), whole = vec2_dot(run, run) + DBL_MIN;
    double share = min_of((progress + fabs(progress)) / 2, whole) / whole;
    return vec2_sub(vec2_scale(run, share), offset);
}

static inline double segment_distance_sq(Segment segment, Vec2 point) {
    Vec2 gap = segment_gap(segment, point);
    return vec2_dot(gap, gap);
}

// Whether the two segments come strictly nearer than `reach`.
bool segments_within(Segment a, Segment b, double reach);

// These return the interval in which the infinite line through `start`, along the unit vector `direction`, is
// within `reach` of the point or segment. If the line never is, `enter` is greater than `leave`.
Span line_near_point(Vec2 start, Vec2 direction, Vec2 point, double reach);
Span line_near_segment(Vec2 start, Vec2 direction, Segment segment, double reach);

// The interval of distances for which `value + rate * distance` lies between `low` and `high`.
Span span_between(double value, double rate, double low, double high);

// The distance at which `value + rate * distance` passes the last coordinate that a game can post.
static inline double distance_to_bounds(double value, double rate) {
    return span_between(value, rate, -MAX_COORDINATE, MAX_COORDINATE).leave;
}

// Whether the whole segment is at least `distance` to one side of the line.
static inline bool segment_is_beside_line(Segment segment, Vec2 start, Vec2 direction, double distance) {
    double from = vec2_cross(direction, vec2_sub(segment.from, start)),
           to = vec2_cross(direction, vec2_sub(segment.to, start));
    return max_of(min_of(from, to), -max_of(from, to)) >= distance;
}
