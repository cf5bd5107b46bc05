// A k-nearest-neighbour search among the colliders, by the distance to their edges.
#pragma once

#include "service/motion/avoidance/collider_index.h"

enum { MAX_FOUND = 48, MAX_CANDIDATES = 128 };

typedef struct {
    Vec2 centre;
    double limit; // a collider's edge must be nearer than this, which may be below 0
    int most;
    const Collider *self; // the search finds only other colliders that this one could run into
} NearestQuery;

typedef struct {
    double edge; // the distance from the query's centre to the collider's edge
    const Collider *collider;
} NearestHit;

typedef struct {
    NearestHit found[MAX_CANDIDATES]; // nearest first; entries past `count` are scratch
    int count;
    double limit; // no unlisted collider's edge is nearer than this
} Nearest;

void nearest_colliders(World *world, const ColliderIndex *index, NearestQuery query, Nearest *nearest);

// Returns any collider within the limit that is not standing, or NULL. `hint` is an earlier result to try
// first, or NULL.
const Collider *nearby_mover(World *world, const ColliderIndex *index, NearestQuery query,
                             const Collider *hint);
