// A point's route from the index: the very route that an exact search would find.
//
// The costs from the goal's hubs are written in an array, and the start's hubs are looked up in it. So a run
// of routes to one goal shares half the work.
#pragma once

#include "service/nav/index/index.h"
#include "service/nav/routing/tangents.h"

// By hub, the least cost from it to the goal. It is too large to set up for each job, so jobs hand it on.
typedef struct HubCosts {
    struct HubCosts *next_spare;
    int64_t base; // added to each cost. Lowering it clears the array.
    int64_t costs[];
} HubCosts;

static inline size_t hub_costs_size(const Index *index) {
    return sizeof(HubCosts) + 2 * (size_t)index->sectors.count * sizeof(int64_t);
}

typedef struct IndexLookup IndexLookup;

// The lookup lasts as long as the job. `costs` is zeroed, or as another lookup left it.
IndexLookup *index_lookup_new(Work *work, const Index *index, HubCosts *costs);

// For two spots that are not in view of each other. Lists the route's turns, with both ends, or returns
// false.
bool index_lookup_route(IndexLookup *lookup, Spot start, Spot goal, TurnList *turns);
