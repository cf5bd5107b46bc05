// Chooses hubs, the most useful first. Labels are small only if the sectors that most routes pass rank
// highest.
#pragma once

#include "service/nav/index/hub_tree.h"

// A node of a sampled tree. The `span` places from a node hold its subtree.
typedef struct {
    int sector, parent, span;
    int uncovered;      // how many of those no chosen hub is on the way to
    int next_of_sector; // or NONE
} Sample;

typedef struct {
    HubTree *tree;
    IntList chosen; // sectors
    int mean_tree;  // the size of those that they were chosen by

    LIST(Sample) samples;
    IntList places, free_places; // while a tree is laid out
    int *first_of_sector;
    int *roots; // every vertex, shuffled
    int next_root;
    Heap candidates;
} HubOrder;

HubOrder hub_order_new(HubTree *tree);

// Fills `chosen`; false if every sector is a hub. Make hubs of those before the next call.
bool hub_order_choose(HubOrder *order);
