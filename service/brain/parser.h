// Compiles an expression's text.
#pragma once

#include "service/model/monster.h"

enum { MAX_EXPRESSION_BYTES = 1024 };

typedef struct {
    const char *name;
    double value;
} Param;

// The names that one monster's expressions may use, other than facts.
typedef struct {
    const Param *params; // sorted by name
    int param_count;
    const char **skill_names;
    int skill_count;
    PickName picks[MAX_OWN_PICKS];
    int pick_count;
    int params_offered;
    bool in_transition;
    bool in_pick; // so `it` is a candidate
    Among among;

    // What the monster's expressions have used so far.
    int chances; // numbers each call of chance() and random()
    unsigned keeps;
    KeyList variables;
    LIST(Term) globals;
    LIST(Term) observed;
} Scope;

typedef struct {
    const char *message;
    int column; // from 1
    enum { PARSE_ERROR_SYNTAX, PARSE_ERROR_UNKNOWN_NAME, PARSE_ERROR_MISPLACED } kind;
} ParseError;

typedef LIST(ParseError) ParseErrors;

// `text` is at most MAX_EXPRESSION_BYTES long. The expression lives in `arena`.
Expression parser_compile(Work *work, Arena *arena, Scope *scope, const char *text, ParseErrors *errors);

// Whether an expression could refer to a param of this name.
bool parser_allows_param(const char *name);

// Whether a brain may make a pick of this name.
bool parser_allows_pick(const char *name);
