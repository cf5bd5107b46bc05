// Reads objects whose numbers may be expressions, by their field tables.
#pragma once

#include "api/compile/expressions.h"
#include "service/model/formula.h"

// The least value of a formula whose field must be more than 0.
#define LEAST_POSITIVE 1e-6

typedef struct {
    const MonsterReader *values;
    const void *base; // the struct that the formulas will fill. It must hold every number that is read.
    LIST(Formula) found;
} FormulaReader;

// Like read_object, but a number, in a group too, may be text. The text becomes a formula, and the member is
// set to 1, or to the nearest value in its range. The document is not changed.
bool formulas_read_object(FormulaReader *reader, json_t *object, const JsonPath *path, const Field *fields,
                          void *into);

// Whether `member`, of the base, was given as an expression.
bool formulas_include(const FormulaReader *reader, const void *member);

// Returns the formulas read so far, copied to the monster's arena.
Formulas formulas_finish(const FormulaReader *reader);
