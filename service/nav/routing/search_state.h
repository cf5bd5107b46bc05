// What the parts of the search share. search.h describes the algorithm.
#pragma once

#include "service/base/heap.h"
#include "service/base/paged_array.h"
#include "service/nav/routing/cone.h"
#include "service/nav/routing/landmarks.h"
#include "service/nav/routing/tangent_cache.h"

// More than rounding can add to a bound. The goal waits this long in the queue, for routes that tie with it.
#define ROUNDING_SLACK 1e-5

enum { STEPS_PER_TRIANGLE = 4, STEPS_PER_BOUND = 12, STEPS_PER_ROOT = 32 };

typedef struct {
    Spot start, goal; // on one island, and the disc fits at both
    double radius;
    double longest;         // the search may give up on a longer route
    bool is_exact;          // the heuristic is not weighted
    TangentCache *tangents; // for that radius; NULL will do for a point
} SearchQuery;

typedef struct {
    Turn turn;
    Vec2 heading; // on arrival
    int64_t cost;
    uint64_t tie_breaker;
    double estimate; // no route through the root is shorter
    int parent;
    int key;        // its place in `rivals`
    int next_rival; // or NONE
    bool is_dominated;
} Root;

typedef struct {
    ViewCone view;
    int root;
    double estimate;
} QueuedCone;

typedef struct {
    Work *work;
    const Map *map;
    double cost_per_unit, unit_per_cost, exact_range;
    LIST(Root) roots; // the start is the first
    LIST(QueuedCone) cones;
    ViewConeList stack;
    Heap open; // twice the index of a root, or one more than twice the index of a cone
    PagedArray
        rivals; // by corner and side: the newest root that was accepted there; stale entries are told by key

    SearchQuery query;
    double excess_weight;
    bool is_verifying;
    Visibility goal_view;
    LandmarkRange goal_range;
    int goal_vertex; // the floor vertex that the goal is exactly on, or NONE
    int found;
    double *distances; // by floor vertex, in a search with no goal; else NULL
} Search;

// The root whose cones are being followed.
typedef struct {
    int index;
    Root root;
    Lattice eye;
    double length; // of the route to the root
    TautRegion region;
} Expansion;

// The first phase is greedy, and weighs the `rest` of the way. The second goes by the lower bound alone.
static inline double search_priority(const Search *search, double length, double rest, double estimate) {
    return search->is_verifying ? estimate + search->excess_weight * max_of(estimate - search->exact_range, 0)
                                : length + rest + search->excess_weight * rest;
}
