// Expressions, compiled to a flat array of terms. True is 1; any number but 0 counts as true.
#pragma once

#include <stdint.h>

typedef enum {
    OP_NUMBER,
    OP_FACT,     // FACTS[left]
    OP_VARIABLE, // one of the agent's own variables
    OP_GLOBAL,
    OP_READY,  // the monster's skills[left]
    OP_CHANCE, // `right` is a serial number, so that each chance() draws apart
    OP_NEGATE,
    OP_NOT,
    OP_ABS,
    OP_AND,
    OP_OR,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MIN,
    OP_MAX,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
} Operator;

#define VARIABLE_PREFIX "var."
#define GLOBAL_PREFIX "global."

typedef struct {
    Operator op;
    int left, right; // indexes of earlier terms, unless the operator says otherwise
    union {
        double number;
        uint64_t key; // of a variable
    };
    const char *name; // as written, for a term that traces show; else NULL
} Term;

// The last term is the root. An expression with no terms was left out of the document.
typedef struct {
    const Term *terms;
    int count;
    const char *text;
} Expression;
