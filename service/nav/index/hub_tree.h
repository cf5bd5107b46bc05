// The shortest-path tree from one vertex, less the routes that the hubs so far cover.
#pragma once

#include "service/base/heap.h"
#include "service/nav/index/labels.h"

typedef struct {
    int64_t cost;
    int hub;
    NextEntry next;
} DraftEntry;

typedef struct {
    DraftEntry *entries;
    int count, capacity;
} DraftLabel;

typedef struct {
    int64_t cost;
    uint64_t tie_breaker;
    int parent; // a place in the tree
    int serial; // the rest holds while this is the tree's
} Reached;

typedef struct {
    int64_t cost;
    int vertex;
    int parent; // a place in the tree; the root's is its own
} TreeNode;

typedef struct {
    Work *work;
    const Graph *graph;
    DraftLabel *labels;   // by vertex
    bool *is_hub;         // by sector
    LIST(TreeNode) nodes; // parents before their children

    Reached *reached; // by vertex
    int64_t *to_hub;  // from the root, by the hub reversed
    Heap open;
    int serial;
} HubTree;

HubTree *hub_tree_new(Work *work, const Graph *graph);

void hub_tree_grow(HubTree *tree, int root);
