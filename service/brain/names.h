// Resolves the names in an expression, and suggests what a wrong name was meant to be.
#pragma once

#include "service/brain/scanner.h"

typedef struct {
    const char *name;
    Operator op;
    const char *usage;
    bool is_reserved; // no param may have the name. Any other function is known by the bracket that follows
                      // it.
} Function;

// Returns the function whose call is next, or NULL.
const Function *names_next_function(const Parser *parser);

// These two return the index of a term.
int names_parse_value(Parser *parser);
int names_parse_skill(Parser *parser);

typedef enum { NEEDS_ANY, NEEDS_BODY_OR_OBJECT, NEEDS_BODY } PickNeeds;

// Returns the pick's number.
int names_parse_pick(Parser *parser, PickNeeds needs);

// Returns the key of a tag or an effect's name, which is the last argument of a call.
uint64_t names_parse_label(Parser *parser, const char *what);

// Whether an expression could refer to a param of this name.
bool names_allow_param(const char *name);

// Whether a brain may make a pick of this name.
bool names_allow_pick(const char *name);
