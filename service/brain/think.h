// A think chooses the action; acting runs it.
//
// The only state of the tree is which action ran last: the nodes above it are the running ones. A think
// has two passes. If that action ended, its result first goes up through them, which runs the instant
// nodes that follow it. Then the tree is gone through from the root.
#pragma once

#include "service/brain/node.h"

struct Think {
    Agent *agent;
    const Node *nodes;
    int changes;      // how many instants have run that may have changed the facts
    bool cleaning_up; // in the first pass, which starts no action and tests no rule
    bool pending;     // the mind's node is only next in line, and has not started
};

// The agent's running action, or NULL.
const Node *brain_running_action(const Agent *agent);

// Whether its running action keeps it from taking a target.
bool brain_ignores_enemies(const Agent *agent);

// After an edit the brain starts again, but a node that names the running skill takes it over.
void brain_take_over_skill(Agent *agent);

// Thinks if it is time to.
void brain_think(Agent *agent);

void brain_act(Agent *agent);

// For composites. `think_node` resumes a running node and tries to start any other.
Status think_node(Think *think, int node);
bool think_condition_holds(Think *think, int node);
int think_running_child(const Think *think, int node); // or NONE
