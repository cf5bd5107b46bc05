// The names that one monster's expressions and nodes may use.
#pragma once

#include "service/model/monster.h"

// The cost of one or two slips, in a Spelling's distance.
enum { NEAR_MISS = 4 };

typedef struct {
    const char *name;
    double value;
} Param;

typedef struct {
    const Param *params; // sorted by name
    int param_count;
    const char **skill_names;
    int skill_count;
    PickName picks[MAX_OWN_PICKS];
    int makers[MAX_OWN_PICKS]; // how many nodes make each pick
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

// Returns the pick's number, or NONE.
int scope_find_pick(const Scope *scope, const char *name, size_t length);

// Returns the name of the pick with that number; NULL past the last.
const char *scope_pick_name(const Scope *scope, int pick);

// Returns the known pick whose name is nearest.
const char *scope_suggest_pick(const Scope *scope, const char *name, size_t length);

// Returns advice to follow "unknown pick NAME; ".
const char *scope_advise_on_pick(Work *work, const Scope *scope, const char *name, size_t length);

// Notes that the brain uses the pick, so that agents remember what the pick stands for.
void scope_use_pick(Scope *scope, int pick);

// Whether the pick can never stand for a body; and for neither a body nor an object.
bool scope_lacks_body(const Scope *scope, int pick);
bool scope_is_place(const Scope *scope, int pick);

// Notes a term that reads the state of the pick `left`, which agents then remember while its body is unseen.
void scope_observe(Work *work, Scope *scope, Term term);
