// A brain is one tree of nodes in a flat array. A node's type is a row of NODE_TYPES, which says both how
// it runs and which fields a document may give it.
#pragma once

#include "service/brain/expression.h"

enum { MAX_NODES = 1024, MAX_NODE_DEPTH = 32, MAX_PARAMETERS = 4 };

typedef struct Think Think;

typedef enum { ROLE_COMPOSITE, ROLE_ACTION, ROLE_INSTANT } Role;

typedef enum {
    PARAMETER_AMOUNT, // a number from 0 up, or an expression
    PARAMETER_WORD,   // one of `words`; the first is the default
    PARAMETER_SKILL,
    PARAMETER_UNSUPPORTED, // in the language, but not in this version; only 0 passes
} ParameterKind;

typedef struct {
    const char *name;
    ParameterKind kind;
    bool required;
    const char *const *words;             // ends with NULL
    const char *const *unsupported_words; // likewise, or NULL
} Parameter;

typedef enum {
    NEEDS_TARGET = 1 << 0, // without what it needs, an action cannot start or go on
    NEEDS_PATH = 1 << 1,
    NEEDS_SKILL = 1 << 2,     // its first parameter
    NEEDS_WHEN = 1 << 3,      // it does nothing but test its `when`, so it may be tried any number of times
    IGNORES_ENEMIES = 1 << 4, // no target is taken while it runs
    CHILDREN_MAY_HOLD = 1 << 5,
} Trait;

typedef struct {
    const char *name;
    Role role;
    unsigned traits;
    Parameter parameters[MAX_PARAMETERS];
    Status (*run)(Agent *agent, const Node *node); // an action, for one tick, or an instant
    Status (*think)(Think *think, int node);       // a composite, when it starts or resumes
    // A composite whose running action ended on the last tick. NULL: it ends the same way.
    Status (*child_ended)(Think *think, int child, Status status);
} NodeType;

typedef struct {
    Expression amount;
    int choice; // of word or skill
} Argument;

struct Node {
    const NodeType *type;
    const char *state;     // the names from the root down to it
    const char *animation; // its own or the nearest above it; or NULL
    int parent;            // NONE for the root
    int end;               // the node after its last descendant: its next sibling, if it has one
    bool hold;
    bool takes_no_time; // no action is in or under it
    Expression when;
    Argument arguments[MAX_PARAMETERS]; // in the order of the type's parameters
};

// It ends with a NULL name.
extern const NodeType NODE_TYPES[];

// Node types of the language that this version does not have. It ends with NULL.
extern const char *const UNSUPPORTED_NODE_TYPES[];

// NULL unless it runs a skill.
static inline const Skill *node_skill(const Monster *monster, const Node *node) {
    return node->type->traits & NEEDS_SKILL ? &monster->skills[node->arguments[0].choice] : NULL;
}
