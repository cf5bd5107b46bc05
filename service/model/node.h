// A brain is one tree of nodes in a flat array. A node's type is a row of NODE_TYPES, which says both how
// it runs and which fields a document may give it.
#pragma once

#include "service/model/monster.h"

enum { MAX_NODES = 1024, MAX_NODE_DEPTH = 32, MAX_PARAMETERS = 7, MAX_CLAIMS = 16 };

typedef struct ActiveNode ActiveNode;
typedef struct Think Think;

typedef enum { STATUS_RUNNING, STATUS_SUCCESS, STATUS_FAILURE } Status;

typedef enum { NODE_COMPOSITE, NODE_ACTION, NODE_INSTANT } NodeRole;

typedef enum {
    PARAMETER_AMOUNT, // a number from 0 up, or an expression
    PARAMETER_UPPER,  // an amount that is not less than the previous parameter
    PARAMETER_NUMBER, // of either sign, or an expression
    PARAMETER_VECTOR, // each part a coordinate or an expression
    PARAMETER_WORD,   // one of `words`; the first is the default
    PARAMETER_NAME,   // any name that the designer chooses
    PARAMETER_FLAG,   // true or false
    PARAMETER_PICK,
    PARAMETER_NEW_PICK,
    PARAMETER_FORGOTTEN_PICK,
    PARAMETER_FILTER, // a condition, which may read `it`
    PARAMETER_SCORE,  // a number of either sign, which may read `it`
    PARAMETER_SKILL,
    PARAMETER_VARIABLE,
} ParameterKind;

typedef struct {
    const char *name;
    ParameterKind kind;
    bool required;
    const char *const *words; // ends with NULL
    unsigned keeps;           // for a flag that is true
} Parameter;

typedef enum {
    NEEDS_TARGET = 1 << 0, // a precondition: without a subject, the action fails
    NEEDS_PATH = 1 << 1,
    NEEDS_CLUE = 1 << 2,
    NEEDS_SKILL = 1 << 3,     // the skill is the node's first parameter
    NEEDS_WHEN = 1 << 4,      // the node only tests its `when`, so it may be tried many times in a think
    MOVES = 1 << 5,           // only one such action moves the agent in a tick
    IGNORES_ENEMIES = 1 << 6, // while the node runs, it limits which targets the agent takes
    AWAITS_TASK = 1 << 7,     // the task is the node's first parameter

    HAS_ONE_CHILD = 1 << 8,
    RUNS_ALL = 1 << 9,
    // The node tests conditions to pick a child, so it does not start in a think's first pass.
    CHOOSES = 1 << 10,
    MAY_RUN_EMPTY = 1 << 11, // the node may keep running with no action under it
    STOPS_AT_SUCCESS = 1 << 12,

    // These traits say which fields the node's children may have.
    CHILDREN_MAY_HOLD = 1 << 13,
    CHILDREN_ARE_STATES = 1 << 14,
    CHILDREN_HAVE_SCORES = 1 << 15,
    CHILDREN_HAVE_WEIGHTS = 1 << 16,

    TAKES_ON = 1 << 17,
    COOLS_ON_FAILURE = 1 << 18, // an instant that has done its work even if it fails
    WAITS_FOR_TOKENS = 1 << 19, // a child after the first waits for its claim, and does not fail
    SETS_PICK = 1 << 20,        // the pick is the node's first parameter
    NEEDS_ANOTHER = 1 << 21,    // the node's subject must not be the agent itself
    FOLLOWS = 1 << 22,          // the node's subject is the agent's leader
} Trait;

// What a node type's `run` function is given: for one tick of an action, or for an instant node.
typedef struct {
    Agent *agent;
    const Node *node;
    ActiveNode *active; // NULL for an instant
    Duration head_start;
} ActionContext;

typedef struct {
    const char *name;
    NodeRole role;
    unsigned traits;
    Parameter parameters[MAX_PARAMETERS];
    unsigned keeps;
    Status (*run)(const ActionContext *context);
    Status (*think)(Think *think, int node); // runs a composite, when it starts or resumes
    // Tells a composite that its running child ended on the last tick. If NULL, the composite ends with the
    // child's status.
    Status (*child_ended)(Think *think, int child, Status status);
    // Replaces `child_ended`, for a composite that runs several children at once.
    Status (*propagate)(Think *think, int node);
} NodeType;

typedef struct {
    Expression amount;        // for PARAMETER_VARIABLE, an expression that is just the variable
    const Expression *vector; // x, y and z
    const char *name;
    int choice; // the index of a word or a skill; or a pick, or a flag
} Argument;

typedef struct {
    const char *label; // for explanations
    Expression when;
    int to;
} Transition;

typedef struct {
    const Transition *items;
    int count;
} Transitions;

typedef struct {
    const char *name;
    uint32_t key; // by which `memory` knows the name
    Expression max;
    int on;
    bool has_on;
} Claim;

struct Node {
    const NodeType *type;
    int parent;  // NONE for the root
    int end;     // one past the last descendant, which is the next sibling if there is one
    int on;      // the pick that the node acts on
    bool has_on; // the document names that pick
    bool hold;
    bool takes_time; // this node, or a node under it, can keep running after a think
    Expression when, timeout, cooldown;
    Expression rank;        // the score under `utility`, or the weight under `random`
    const Claim *claim;     // or NULL
    const bool *interrupts; // by a sibling's index less the parent's; or NULL
    Transitions transitions, any_state;
    uint32_t key;                       // 0 unless the node is in the monster's node_keys
    const char *state;                  // the names from the root down to this node
    const char *animation;              // the node's own, or the nearest ancestor's; or NULL
    const char *pointer;                // a JSON Pointer into the monster's document
    Argument arguments[MAX_PARAMETERS]; // in the order of the type's parameters
};

// The last row has a NULL name.
extern const NodeType NODE_TYPES[];

// Returns the skill that the node runs, or NULL.
static inline const Skill *node_skill(const Monster *monster, const Node *node) {
    return node->type->traits & NEEDS_SKILL ? &monster->skills[node->arguments[0].choice] : NULL;
}

static inline bool node_is_state(const Node *nodes, int node) {
    return nodes[node].parent != NONE && (nodes[nodes[node].parent].type->traits & CHILDREN_ARE_STATES);
}

static inline bool node_holds(const Node *nodes, int node, int other) {
    return other >= node && other < nodes[node].end;
}
