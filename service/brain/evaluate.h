// Evaluates a compiled expression for an agent, by walking its tree of terms.
#pragma once

#include "service/tick/agent.h"

// Never returns NaN. Returns `left_out` if the expression was left out.
double expression_value(Agent *agent, Expression expression, double left_out);

// expression_value, clamped from 0 to MAX_SECONDS.
static inline double expression_amount(Agent *agent, Expression expression, double left_out) {
    return clamp(expression_value(agent, expression, left_out), 0, MAX_SECONDS);
}

// Returns a number that the value cannot exceed, by interval arithmetic, without finding a route or casting a
// ray for the candidate `it`. The expression must not be left out.
double expression_upper_bound(Agent *agent, Expression expression);
