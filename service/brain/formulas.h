// Works out formulas into the struct that they belong to.
#pragma once

#include "service/model/formula.h"
#include "service/tick/agent.h"

// Sets the formula's member to the nearest value that its field allows. `value` must not be NaN.
void formula_store(const Formula *formula, double value, void *into);

// Sets the member of each formula. `into` starts as a copy of the compiled struct.
void formulas_evaluate(Agent *agent, Formulas formulas, void *into);
