// Looks up the picks that a monster's expressions and nodes name.
#pragma once

#include "service/brain/parser.h"

// Returns the pick's number, or NONE.
int scope_find_pick(const Scope *scope, const char *name, size_t length);

// Returns the name of the pick with that number; NULL past the last.
const char *scope_pick_name(const Scope *scope, int pick);

// Returns the known pick whose name is nearest.
const char *scope_suggest_pick(const Scope *scope, const char *name, size_t length);

// Notes that the brain uses the pick, so that agents remember what the pick stands for.
void scope_use_pick(Scope *scope, int pick);

// Whether the pick can never stand for a body; and for neither a body nor an object.
bool scope_lacks_body(const Scope *scope, int pick);
bool scope_is_place(const Scope *scope, int pick);

// Notes a term that reads the state of the pick `left`, which agents then remember while its body is unseen.
void scope_observe(Work *work, Scope *scope, Term term);
