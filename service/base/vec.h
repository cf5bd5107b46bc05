// Vectors: Vec3 in the game's world, Vec2 on its ground plane.
#pragma once

#include "service/base/work.h"

#include <math.h>
#include <stdbool.h>

#define MAX_COORDINATE 1e7

// Lengths that differ by less count as equal. This is well above a reply's rounding, at any legal coordinate.
#define TOLERANCE 1e-7

typedef struct {
    double x, y;
} Vec2;

typedef struct {
    double x, y, z;
} Vec3;

// A position on the ground plane, and a height.
typedef struct {
    Vec2 at;
    double height;
} Point;

typedef LIST(Point) PointList;

typedef enum { PLANE_XY, PLANE_XZ } Plane;

static inline double min_of(double a, double b) {
    return a < b ? a : b;
}

static inline double max_of(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high) {
    return min_of(max_of(value, low), high);
}

// A branchless `first ? a : b`, for conditions that the processor would mispredict.
static inline double choose(bool first, double a, double b) {
    return (double[]){b, a}[first];
}

// Returns -1, 0 or 1, as a comparator does.
static inline int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

// A qsort comparator for an array of doubles.
static inline int compare_doubles(const void *a, const void *b) {
    return compare_numbers(*(const double *)a, *(const double *)b);
}

// A qsort comparator for an array of Vec2: by x, then by y.
static inline int vec2_compare(const void *left, const void *right) {
    const Vec2 *a = left, *b = right;
    return a->x != b->x ? compare_numbers(a->x, b->x) : compare_numbers(a->y, b->y);
}

// Rounds to nine decimals, so that a step of 0.8 reads as 0.8.
static inline double quantize(double value) {
    return rint(value * 1e9) / 1e9 + 0.0;
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_scale(Vec2 v, double factor) {
    return (Vec2){v.x * factor, v.y * factor};
}

static inline Vec2 vec2_along(Vec2 from, Vec2 direction, double amount) {
    return vec2_add(from, vec2_scale(direction, amount));
}

// Rotates `v` by 90 degrees counter-clockwise.
static inline Vec2 vec2_left(Vec2 v) {
    return (Vec2){-v.y, v.x};
}

static inline double vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline double vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline double vec2_length(Vec2 v) {
    return sqrt(vec2_dot(v, v));
}

static inline double vec2_distance_sq(Vec2 a, Vec2 b) {
    Vec2 offset = vec2_sub(a, b);
    return vec2_dot(offset, offset);
}

static inline double vec2_distance(Vec2 a, Vec2 b) {
    return vec2_length(vec2_sub(a, b));
}

static inline bool vec2_equal(Vec2 a, Vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static inline Vec2 vec2_unit_or(Vec2 v, Vec2 fallback) {
    double length = vec2_length(v);
    return length > 1e-12 ? (Vec2){v.x / length, v.y / length} : fallback;
}

// The unit vector from one point toward another, or +x if they coincide.
static inline Vec2 vec2_direction(Vec2 from, Vec2 to) {
    return vec2_unit_or(vec2_sub(to, from), (Vec2){1, 0});
}

// The unit vector to the left of that direction, or zero if the points coincide.
static inline Vec2 vec2_left_normal(Vec2 from, Vec2 to) {
    return vec2_left(vec2_unit_or(vec2_sub(to, from), (Vec2){0, 0}));
}

static inline Vec2 vec2_quantize(Vec2 v) {
    return (Vec2){quantize(v.x), quantize(v.y)};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_scale(Vec3 v, double factor) {
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline Vec3 vec3_quantize(Vec3 v) {
    return (Vec3){quantize(v.x), quantize(v.y), quantize(v.z)};
}

// Clamps to the coordinates that a game can post.
static inline Vec2 vec2_in_bounds(Vec2 v) {
    return (Vec2){clamp(v.x, -MAX_COORDINATE, MAX_COORDINATE), clamp(v.y, -MAX_COORDINATE, MAX_COORDINATE)};
}

static inline bool vec3_is_in_bounds(Vec3 v) {
    return fabs(v.x) <= MAX_COORDINATE && fabs(v.y) <= MAX_COORDINATE && fabs(v.z) <= MAX_COORDINATE;
}

// The horizontal reach of a 3D `range`, between two points whose heights differ by `gap`.
static inline double range_on_ground(double range, double gap) {
    return sqrt(max_of(range * range - gap * gap, 0));
}

// The distance is quantized, so that 6.3 is exactly 2 from 4.3.
static inline double vec3_distance(Vec3 a, Vec3 b) {
    double x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    return quantize(sqrt(x * x + y * y + z * z));
}

// Like vec3_distance, but returns infinity for points well beyond `range`, which saves the square root.
static inline double vec3_distance_within(Vec3 a, Vec3 b, double range) {
    double x = a.x - b.x, y = a.y - b.y, z = a.z - b.z, reach = range + TOLERANCE;
    return x * x + y * y + z * z > reach * reach ? INFINITY : vec3_distance(a, b);
}

static inline Vec2 ground_of(Plane plane, Vec3 v) {
    return (Vec2){v.x, plane == PLANE_XY ? v.y : v.z};
}

static inline double height_of(Plane plane, Vec3 v) {
    return plane == PLANE_XY ? v.z : v.y;
}

static inline Vec3 world_of(Plane plane, Vec2 ground, double height) {
    return plane == PLANE_XY ? (Vec3){ground.x, ground.y, height} : (Vec3){ground.x, height, ground.y};
}

static inline Point point_of(Plane plane, Vec3 v) {
    return (Point){ground_of(plane, v), height_of(plane, v)};
}

static inline double point_distance(Point a, Point b) {
    Vec2 offset = vec2_sub(a.at, b.at);
    return sqrt(vec2_dot(offset, offset) + (a.height - b.height) * (a.height - b.height));
}
