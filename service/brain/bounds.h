// Bounds on an expression about a pick's candidate, by interval arithmetic. They take no route and no ray.
#pragma once

#include "service/pick/places.h"

// What is known of `it`.
typedef struct {
    const Extent *extent; // where `it` is, if it is one of several; NULL if it is the agent's `picks.it`
    int seen_by;          // a pick that is assumed to see `it`, or NONE
    // If `tree` is set, `it` is any member under that node, and `picks.it` is one of them. With no `extent`,
    // they are all on one spot.
    struct CandidateTree *tree;
    int node;
} Candidate;

// The expression must not be left out.
Span expression_bounds(Agent *agent, Expression expression, Candidate candidate);

// Whether the condition, which may be left out, is surely false.
bool expression_is_ruled_out(Agent *agent, Expression condition, Candidate candidate);
