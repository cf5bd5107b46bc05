// The brain's interpreter. A think chooses the actions, and act.h runs them.
//
// A think has two passes. The first pass propagates the results of ended actions up through their running
// ancestors, and runs the instant nodes that follow. The second pass walks the tree from the root.
//
// A node starts at most once in a think. Only a composite that failed is tried again, and only after an
// instant node has run. So the work of a think is bounded by nodes times instant nodes.
#pragma once

#include "service/brain/evaluate.h"

// A child of `utility` or `random`, with its score or weight.
typedef struct {
    double rank;
    int node;
} Candidate;

typedef LIST(Candidate) CandidateList;

struct Think {
    Agent *agent;
    const Node *nodes;
    BrainProgress *progress;
    CandidateList *candidates; // a stack
    int changes;               // counts the instant nodes that have run and may have changed the facts
    bool is_first_pass;        // true in the first pass, which starts no action and tests no rule
    Duration leftover;         // how long before this tick the next node would have started; or NEVER
    NodeRecord last_stop;      // where the last sequence or selector to end stopped, and with what result
    int starting;              // the composite whose `think` has just been called to start it, or NONE
    int resume_at;             // the check from which an abort restarts its parent, or NONE
};

Think think_begin(Agent *agent);

// Returns the time until the node's timeout, for a node that starts now; 0 if it has none.
Duration think_time_allowed(Think *think, int node);

// Resumes a running node, or tries to start any other node. A node that starts running interrupts its
// siblings, unless the parent runs all of its children.
Status think_node(Think *think, int node);

// The first pass, for a running node.
Status think_propagate(Think *think, int node);

// Does nothing to a node that is not running.
void think_interrupt(Think *think, int node, const char *why);

// Marks the node to start in the second pass.
void think_queue(Think *think, int node);

bool think_can_start(Think *think, int node);
bool think_has_started(const Think *think, int node);  // in this think
bool think_has_had_turn(const Think *think, int node); // started, and gets no other try
bool think_is_running(const Think *think, int node);
int think_running_child(const Think *think, int node); // the first, or NONE

bool think_condition_holds(Think *think, int node);

// These two also add a step to the explanation, if there is an explanation.
double think_evaluate(Think *think, StepType type, int node, const char *detail, Expression expression,
                      double left_out);
void think_trace(Think *think, StepType type, int node, const char *detail);
