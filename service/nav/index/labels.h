// Hub labels: for each vertex of the graph, the cost to a few others, its hubs. The shortest route between
// any two vertices passes a hub of the first that, reversed, is a hub of the second reversed.
//
// Hubs are numbered in order of rank, and the last bit reverses a hub.
#pragma once

#include "service/nav/index/graph.h"

enum { MAX_LABEL = 1 << (32 - GRAPH_VERTEX_BITS) };

// No entry costs more.
#define MAX_HUB_COST (((int64_t)1 << (64 - GRAPH_VERTEX_BITS)) - 1)

// The cost, above the hub's number.
typedef uint64_t HubEntry;

static inline int entry_hub(HubEntry entry) {
    return (int)(entry & (MAX_GRAPH_VERTICES - 1));
}

static inline int64_t entry_cost(HubEntry entry) {
    return (int64_t)(entry >> GRAPH_VERTEX_BITS);
}

// The same hub's entry at the next vertex on the way to it; at the hub itself, that very entry.
typedef struct {
    uint32_t vertex : GRAPH_VERTEX_BITS, place : 32 - GRAPH_VERTEX_BITS;
} NextEntry;

// The label of vertex i is entries[start[i]] up to entries[start[i + 1]], in order of the hubs' rank.
typedef struct {
    const int *start;
    const HubEntry *entries;
    const NextEntry *next; // apart, since a query reads few of these
} Labels;
