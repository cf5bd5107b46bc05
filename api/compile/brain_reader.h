// The state shared by the three parts of the brain compiler: the tree, the nodes' values, and their names.
#pragma once

#include "api/compile/expressions.h"
#include "service/model/node.h"

// A node's fields before they are compiled.
typedef struct {
    const char *name, *animation;
    bool hold;
    json_t *when, *timeout, *cooldown, *score, *weight;
    json_t *interrupts, *transitions, *any_state, *children;
    json_t *arguments[MAX_PARAMETERS];
} NodeForm;

typedef struct {
    Faults *faults;
    Arena *arena;
    Scope *scope;
    const MonsterReader *values; // the same three
    const char **type_names;
    LIST(Node) nodes;
    LIST(NodeForm) forms; // parallel to `nodes`
    bool is_past_limit;
} BrainReader;

// In brain_values.c.
void brain_read_arguments(BrainReader *reader, const NodeForm *form, const JsonPath *path, Node *node);

// These two are in brain_names.c. Call brain_link_children once all of the node's children have been read.
void brain_link_children(BrainReader *reader, int node, const JsonPath *path);
void brain_assign_keys(BrainReader *reader, Monster *monster);
