// The geometry of the search's cones. Offsets are from the root that a cone looks out of.
#pragma once

#include "service/nav/routing/tangents.h"
#include "service/nav/visibility.h"

static inline Vec2 offset_between(Lattice from, Lattice to) {
    return vec2_scale(lattice_offset(from, to), 1 / LATTICE_PER_UNIT);
}

// Whether the point is between the cone's rays, or on a ray that no corner blocks.
static inline bool cone_holds(const Mesh *mesh, Lattice eye, ViewCone cone, Lattice point) {
    return lattice_side(eye, mesh->vertices[cone.right], point) >= (int)cone.right_blocked &&
           -lattice_side(eye, mesh->vertices[cone.left], point) >= (int)cone.left_blocked;
}

// Where a taut route's next corner can be: on the side that the route turns toward, or up to the disc's width
// on the other side. Both vectors are zero if it can be anywhere.
typedef struct {
    Vec2 heading, inward;
    double width;
} TautRegion;

static inline TautRegion taut_region_of(int side, Vec2 heading, double radius) {
    return (TautRegion){vec2_scale(heading, side != 0), vec2_scale(vec2_left(heading), side),
                        2 * radius + TOLERANCE};
}

// Below 0 outside the region.
static inline double taut_region_depth(const TautRegion *region, Vec2 offset) {
    return vec2_dot(region->inward, offset) + region->width +
           TAUT_SLACK * fabs(vec2_dot(region->heading, offset));
}

static inline bool taut_region_holds(const TautRegion *region, Vec2 offset) {
    return taut_region_depth(region, offset) >= 0;
}

// Whether no ray that is turned farther outward than this ray matters. The strip for a disc's width takes in
// every ray that leads forward.
static inline bool taut_region_ends_at(const TautRegion *region, Vec2 ray) {
    return vec2_dot(region->inward, ray) < 0 &&
           (vec2_dot(region->heading, ray) < 0 ||
            (region->width <= TOLERANCE && !taut_region_holds(region, ray)));
}

// The part of an edge that a cone covers: the points start + share * run, for shares between `from` and `to`.
// The edge runs from the cone's right to its left.
typedef struct {
    Vec2 start, run;
    double from, to;
} Window;

// The share at which the ray meets the edge's line.
static inline double window_share(Window window, Vec2 ray) {
    return vec2_cross(window.start, ray) / vec2_cross(ray, window.run);
}

static inline Vec2 window_point(Window window, double share) {
    return vec2_along(window.start, window.run, share);
}

// `from` is above `to` if the cone has left the region.
static inline Window window_of(const Mesh *mesh, Lattice eye, ViewCone cone, const TautRegion *region) {
    Vec2 start = offset_between(eye, edge_start(mesh, cone.edge)),
         end = offset_between(eye, edge_end(mesh, cone.edge));
    Window window = {start, vec2_sub(end, start), 0, 1};
    double from = window_share(window, offset_between(eye, mesh->vertices[cone.right]));
    double to = window_share(window, offset_between(eye, mesh->vertices[cone.left]));
    // Rounding may put the two in either order, or make either NaN.
    window.from = from <= to ? max_of(from, 0) : max_of(to, 0) * (from > to);
    window.to = from <= to ? min_of(to, 1) : min_of(from, 1);
    window.from = min_of(window.from, window.to = max_of(window.to, 0));
    double start_depth = taut_region_depth(region, start), end_depth = taut_region_depth(region, end);
    if (start_depth < 0 && end_depth < 0)
        window.from = 2;
    else if (start_depth < 0)
        window.from = max_of(window.from, start_depth / (start_depth - end_depth));
    else if (end_depth < 0)
        window.to = min_of(window.to, start_depth / (start_depth - end_depth));
    return window;
}

// A lower bound on a route through a window, as the straight run to the window and the rest.
typedef struct {
    double run, rest;
} WindowBound;

// The shortest way through the window to a point. A point on the near side is mirrored.
static inline WindowBound window_bound_to_point(Window window, Vec2 goal) {
    double nearness = vec2_cross(window.run, vec2_sub(goal, window.start));
    goal =
        vec2_along(goal, vec2_left(window.run), -2 * max_of(nearness, 0) / vec2_dot(window.run, window.run));
    Vec2 point = window_point(window, clamp(window_share(window, goal), window.from, window.to));
    return (WindowBound){vec2_length(point), vec2_distance(point, goal)};
}

// From lower bounds at the edge's two ends. Each holds along the edge too, less the distance from its end.
static inline WindowBound window_bound_by_ends(Window window, double at_start, double at_end) {
    double length = vec2_length(window.run);
    double share = clamp((at_start - at_end + length) / (2 * length), window.from, window.to);
    return (WindowBound){vec2_length(window_point(window, share)),
                         max_of(at_start - share * length, at_end - (1 - share) * length)};
}

// Xin and Wang's filter: whether the whole window is nearer by way of one of the edge's ends than straight
// from the root. The ends' known distances are counted from the root's.
static inline bool window_is_dominated(Window window, double to_start, double to_end) {
    double length = vec2_length(window.run);
    return to_start + window.to * length < vec2_length(window_point(window, window.to)) ||
           to_end + (1 - window.from) * length < vec2_length(window_point(window, window.from));
}
