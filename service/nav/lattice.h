// Fixed-point coordinates, on an integer lattice of 1e-9 units. The orientation test is exact on it, so no
// sight line or route slips through a crack that rounding opened.
#pragma once

#include "service/base/vec.h"

#define LATTICE_PER_UNIT 1e9

typedef struct {
    int64_t x, y;
} Lattice;

static inline Lattice lattice_of(Vec2 point) {
    return (Lattice){llrint(point.x * LATTICE_PER_UNIT), llrint(point.y * LATTICE_PER_UNIT)};
}

static inline Vec2 lattice_position(Lattice point) {
    return (Vec2){(double)point.x / LATTICE_PER_UNIT, (double)point.y / LATTICE_PER_UNIT};
}

static inline bool lattice_equal(Lattice a, Lattice b) {
    return a.x == b.x && a.y == b.y;
}

// The offset in lattice units, so that a short offset is exact even far from the origin.
static inline Vec2 lattice_offset(Lattice from, Lattice to) {
    return (Vec2){(double)(to.x - from.x), (double)(to.y - from.y)};
}

// A qsort comparator: by x, then by y.
static inline int lattice_compare(const void *left, const void *right) {
    const Lattice *a = left, *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

// The exact orientation test: 1 if `point` is left of the line from `from` through `to`, -1 if right, 0 if on
// it.
static inline int lattice_side(Lattice from, Lattice to, Lattice point) {
    __int128 left = (__int128)(to.x - from.x) * (point.y - from.y);
    __int128 right = (__int128)(to.y - from.y) * (point.x - from.x);
    return (left > right) - (left < right);
}

// Twice the signed area of the triangle, with the sign of lattice_side. It is rounded only once.
static inline double lattice_cross(Lattice from, Lattice to, Lattice point) {
    return (double)((__int128)(to.x - from.x) * (point.y - from.y) -
                    (__int128)(to.y - from.y) * (point.x - from.x));
}

// Whether `point` is ahead of `from`, looking toward `to`.
static inline bool lattice_ahead(Lattice from, Lattice to, Lattice point) {
    return (__int128)(to.x - from.x) * (point.x - from.x) + (__int128)(to.y - from.y) * (point.y - from.y) >
           0;
}
