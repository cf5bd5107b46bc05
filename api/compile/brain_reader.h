// The state shared by the parts of the brain compiler: the tree, the nodes' values, their names, and picks.
#pragma once

#include "api/compile/expressions.h"
#include "service/model/node.h"

// A node's fields before they are compiled.
typedef struct {
    const char *name, *animation;
    bool hold;
    json_t *when, *timeout, *cooldown, *score, *weight, *on, *claim;
    json_t *interrupts, *transitions, *any_state, *children;
    json_t *arguments[MAX_PARAMETERS];
} NodeForm;

typedef struct {
    Faults *faults;
    Arena *arena;
    Scope *scope;
    const MonsterReader *values; // the same three
    const Monster *monster;      // with its skills
    const char **type_names;
    LIST(Node) nodes;
    LIST(NodeForm) forms; // parallel to `nodes`
    const char *claim_names[MAX_CLAIMS];
    int claim_count;
    bool is_past_limit;
} BrainReader;

// This is in brain_values.c.
void brain_read_arguments(BrainReader *reader, const NodeForm *form, const JsonPath *path, Node *node);

// These two are in brain_names.c. Call brain_link_children once all of the node's children have been read.
void brain_link_children(BrainReader *reader, int node, const JsonPath *path);
void brain_assign_keys(BrainReader *reader, Monster *monster);

// The rest are in brain_picks.c. The first three return a pick's number.
int brain_read_pick(BrainReader *reader, json_t *value, const JsonPath *path);
int brain_read_new_pick(BrainReader *reader, json_t *value, const JsonPath *path);
int brain_read_forgotten_pick(BrainReader *reader, json_t *value, const JsonPath *path);

// Reads a pick's `where` or `score`.
Expression brain_read_about_candidate(BrainReader *reader, const Node *node, json_t *value,
                                      const JsonPath *path, ParameterKind kind);

// Fills the defaults of a `pick` node, and checks its fields against each other.
void brain_finish_pick(BrainReader *reader, const NodeForm *form, const JsonPath *path, Node *node);

// Refuses a claim that could never be granted. Call once the node's children have been read.
void brain_check_claim(BrainReader *reader, int node, const JsonPath *path);

// Returns NULL after a fault.
const Claim *brain_read_claim(BrainReader *reader, json_t *object, const JsonPath *path);
