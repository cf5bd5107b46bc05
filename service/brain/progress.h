// A brain's execution state: which nodes are running, and the records of others. Each list is sorted by node
// index, so a subtree is a contiguous range.
#pragma once

#include "service/model/node.h"

// A running node. The parent of a running node is always running too.
struct ActiveNode {
    int node;
    Status status;  // an action's result stays here until the next think
    Duration clock; // for the node type's own use; 0 when the node starts
    // Before an action first runs: how long before this tick it should have started. After a timed action
    // ends: the unused part of that tick. Otherwise NEVER.
    Duration leftover;
    // Until the timeout, or 0 with no timeout. A negative value v means that the timeout ran out -v - 1
    // microseconds before this tick.
    Duration time_left;
    bool has_goal;
    Vec2 goal;

    // These two last only for one think.
    bool pending; // the node is queued, and has not started
    int changes;  // Think.changes when the node started; NONE if it started in an earlier think
};

// What is remembered about a node, whether or not the node is running.
typedef struct {
    int node, child;
    Status result;
    Duration time;
} NodeRecord;

typedef LIST(ActiveNode) ActiveNodes;
typedef LIST(NodeRecord) NodeRecords;

typedef struct {
    uint32_t monster_hash; // of the monster that last thought; 0 before the first think
    Duration think_in;     // below 0, the think fell due that long before this tick
    ActiveNodes running;
    NodeRecords states;     // of `states`: the current child, the time in it, and its result if it just ended
    NodeRecords cooldowns;  // the time left; at 0 or less, the node came ready that long before this tick
    NodeRecords watches;    // for aborts: the last child that ran, and its result
    ActiveNode before_edit; // after an edit, the first running action, by its old index; else zeros
} BrainProgress;

// Makes the brain think on the next tick that is not paused, which may be this tick.
static inline void progress_wake(BrainProgress *progress) {
    if (progress->think_in > 0)
        progress->think_in = 0;
}

// Returns the index in `running` of the first node at or after `node`.
int progress_index_of(const BrainProgress *progress, int node);

// With no entry for the node, *_find returns NULL and *_put adds an entry. A pointer lasts until its list
// changes.
ActiveNode *progress_find(const BrainProgress *progress, int node);
ActiveNode *progress_put(Work *work, BrainProgress *progress, int node);
NodeRecord *node_records_find(const NodeRecords *records, int node);
NodeRecord *node_records_put(Work *work, NodeRecords *records, int node);

// Like progress_put, but also adds the node's ancestors.
ActiveNode *progress_put_branch(Work *work, BrainProgress *progress, const Node *nodes, int node);

// Both remove the nodes from `first` up to, but not including, `end`.
void progress_drop(BrainProgress *progress, int first, int end);
void node_records_drop(NodeRecords *records, int first, int end);

// Whether the node at this index of `running` has no running descendant.
bool progress_is_leaf(const BrainProgress *progress, const Node *nodes, int index);

// NULL if nothing is running.
ActiveNode *progress_first_leaf(const BrainProgress *progress, const Node *nodes);
