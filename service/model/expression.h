// Expressions, compiled to a flat array of terms. True is 1; any number but 0 counts as true.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    OP_NUMBER,
    OP_FACT,     // FACTS[left]
    OP_VARIABLE, // one of the agent's own variables
    OP_GLOBAL,
    OP_READY, // the monster's skills[left]

    // For these, `left` is a pick.
    OP_PICK_FACT, // PICK_FACTS[right]
    OP_PICK_VARIABLE,
    OP_TAGGED,
    OP_HAS,
    OP_DISTANCE, // from here on, `right` is a pick too
    OP_SEES,
    OP_OFF_FACING,
    OP_ANGLE,

    OP_CHANCE,
    OP_RANDOM,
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
    OP_CLAMP, // only for the parser, which makes it a maximum and a minimum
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
        uint64_t key;    // of a variable, a tag or an effect
        uint64_t serial; // so that each chance() and random() draws apart
        int third;       // the last pick of an angle
    };
    const char *name; // as written, for a term that traces show; else NULL
} Term;

static inline bool term_reads_picks(const Term *term) {
    return term->op >= OP_PICK_FACT && term->op <= OP_ANGLE;
}

// The last term is the root. An expression with no terms was left out of the document.
typedef struct {
    const Term *terms;
    int count;
    const char *text;
} Expression;
