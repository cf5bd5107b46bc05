// What the compilers of `senses` and `movement` share.
#pragma once

#include "api/compile/formulas.h"
#include "service/model/stat_formulas.h"

// Works out each formula that reads only numbers and params, and returns the others. Their members get the
// values that they have in `defaults`, which stand in wherever there is no tick. `base` is the reader's.
Formulas stat_formulas_finish(FormulaReader *reader, void *base, const void *defaults);

// Adds the lists of `more` that are not empty to the monster's.
void stat_formulas_add(const MonsterReader *reader, Monster *monster, StatFormulas more);
