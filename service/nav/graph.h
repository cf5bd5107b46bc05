// The graph that shortest routes follow, for one radius: the nodes of all bends, linked by the straight
// lines that are taut at both ends and leave room for the body.
//
// It is worked out a corner at a time, as searches need it, and cached. A part costs the same steps cached
// or not, so that not even a refusal depends on the cache.
#pragma once

#include "service/nav/bend.h"
#include "service/nav/graph_cache.h"
#include "service/nav/view.h"

// A node's id is its corner's index times MAX_BEND_NODES, plus its index in the bend.
typedef struct {
    double cost;
    int node;
} Link;

// Those of the bend's node i are items[start[i]] up to items[start[i + 1]].
typedef struct {
    int64_t steps;
    int start[MAX_BEND_NODES + 1];
    Link items[];
} Links;

typedef LIST(Link) LinkList;

// One job's handle on the graph.
typedef struct {
    Work *work;
    const Map *map;
    double radius;
    double cost_per_unit;
    CachedGraph *cached;
    View view;
    LinkList found;
    Bend *draft;
    Links *draft_links;
    size_t draft_links_size;
} Graph;

// It lasts as long as the job.
Graph *graph_new(Work *work, const Map *map, double radius);

// Costs are whole numbers, so their sums are exact and equal routes tie whatever the order of a search.
static inline double graph_cost(const Graph *graph, Vec2 from, Vec2 to) {
    return (double)(int64_t)(vec2_distance(from, to) * graph->cost_per_unit) + 2;
}

// Never more than the cost of any way between the two.
static inline double graph_least_cost(const Graph *graph, Vec2 from, Vec2 to) {
    return graph_cost(graph, from, to) - 2;
}

// Whether the body keeps its radius from every wall along the line.
bool graph_leaves_room(const Graph *graph, Vec2 from, Vec2 to);

// The bend lasts until the next call on the graph.
const Bend *graph_bend(Graph *graph, int corner);

// The links last as long as the job.
const Links *graph_links(Graph *graph, int corner);

// Lists the nodes that taut lines from a spot touch. Whether those lines leave room is not yet tested.
void graph_nodes_from(Graph *graph, Spot spot, LinkList *nodes);
