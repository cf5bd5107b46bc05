// Evaluates a compiled expression for an agent, by walking its tree of terms.
#pragma once

#include "service/tick/agent.h"

// Never returns NaN. Returns `left_out` if the expression was left out.
double expression_value(Agent *agent, Expression expression, double left_out);

// expression_value, clamped from 0 to MAX_SECONDS.
static inline double expression_amount(Agent *agent, Expression expression, double left_out) {
    return clamp(expression_value(agent, expression, left_out), 0, MAX_SECONDS);
}

// `term` is one of `terms`.
double expression_term_value(Agent *agent, const Term *terms, const Term *term);

// Applies an arithmetic operator or a comparison. The result may be NaN.
double expression_combine(Operator op, double left, double right);
