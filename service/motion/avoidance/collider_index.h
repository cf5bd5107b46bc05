// The broad phase of avoidance: an eight-wide bounding volume hierarchy over the colliders, stored as
// structures of arrays for SIMD. It is collapsed from the binary tree that the senses build anyway.
#pragma once

#include "service/base/simd.h"
#include "service/motion/avoidance/collider.h"

// A node with no more colliders than this is a leaf, since reading it through is quicker than descending.
enum { LEAF_COLLIDERS = 24 };

typedef struct {
    double widest;    // the largest radius
    double footprint; // the sum of the squared radii
    bool any_moves;
} NodeTotals;

enum { BRANCHES = 8 };

// Three levels of the binary tree in one node. An unused branch has a `widest` of minus infinity.
typedef struct WideNode {
    double low_xs[BRANCHES], low_ys[BRANCHES], high_xs[BRANCHES], high_ys[BRANCHES], widest[BRANCHES];
    const BoxNode *nodes[BRANCHES];
    const struct WideNode *children[BRANCHES]; // NULL for a leaf
} WideNode;

typedef struct {
    const WideNode *root;
    const BoxNode *nodes;
    NodeTotals *totals; // by node

    // These are in the tree's order, with a spare slot for SIMD loads. An entity that nobody avoids has a
    // radius of minus infinity, so that no query finds it.
    double *xs, *ys, *radii, *footprints;
    const Collider **colliders;
    bool any_is_selective;
} ColliderIndex;

// Indexes the entities that have a collider. Returns NULL if no entity is alive.
ColliderIndex *collider_index_build(World *world);

// Approximates the sum of the squared radii of the colliders in a circle, under node `at`. The root is node
// 0.
double collider_index_footprint(Work *work, const ColliderIndex *index, int at, Vec2 centre, double radius);

static inline Double2 distances_sq(const ColliderIndex *index, int at, Vec2 centre) {
    Double2 x = simd_load(index->xs, at) - centre.x, y = simd_load(index->ys, at) - centre.y;
    return x * x + y * y;
}

static inline Mask2 are_within(Double2 squares, Double2 reach) {
    return (Mask2)(squares < reach * simd_abs(reach));
}

// Returns a bit for each of the leaf's colliders whose edge is nearer to `centre` than `limit`.
static inline uint64_t colliders_within(const ColliderIndex *index, const BoxNode *node, Vec2 centre,
                                        double limit) {
    Mask2 bits = {0}, weights = {1, 2};
    for (int i = node->first; i < node->first + node->count; i += 2, weights <<= 2)
        bits |= are_within(distances_sq(index, i, centre), simd_load(index->radii, i) + limit) & weights;
    return (bits[0] | bits[1]) & (((uint64_t)1 << node->count) - 1);
}

// How far the value lies outside each lane's range.
static inline Double2 distance_outside(Double2 lows, Double2 highs, double value) {
    Double2 below = lows - value, above = value - highs;
    return simd_mask((Mask2)(below > 0), below) + simd_mask((Mask2)(above > 0), above);
}

// Returns a bit for each branch that may hold such a collider, and each branch's squared distance in
// `squares`.
static inline uint64_t branches_within(const WideNode *wide, Vec2 centre, double limit,
                                       double squares[BRANCHES]) {
    Mask2 bits = {0}, weights = {1, 2};
    for (int i = 0; i < BRANCHES; i += 2, weights <<= 2) {
        Double2 x = distance_outside(simd_load(wide->low_xs, i), simd_load(wide->high_xs, i), centre.x);
        Double2 y = distance_outside(simd_load(wide->low_ys, i), simd_load(wide->high_ys, i), centre.y);
        *(Double2 *)&squares[i] = x * x + y * y;
        bits |= are_within(x * x + y * y, simd_load(wide->widest, i) + limit) & weights;
    }
    return bits[0] | bits[1];
}
