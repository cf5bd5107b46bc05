// What expressions may read of picks: facts such as `cover.distance`, and functions such as `sees`.
#pragma once

#include "service/tick/agent.h"

typedef struct {
    const char *name;
    double (*read)(Agent *agent); // about the agent's subject
    bool is_truth;
    bool needs_body;
    bool is_costly;   // it takes a route or a ray
    bool is_observed; // it is remembered of a body that is out of sight; see observations.h
    unsigned keeps;
} PickFact;

// The last row has a NULL name.
extern const PickFact PICK_FACTS[];

// For a term of which term_reads_picks is true.
double pick_term_value(Agent *agent, const Term *term);
bool pick_term_is_truth(const Term *term);

// Returns bounds on the term's value, without asking anything costly about `it`.
Span pick_term_bounds(Agent *agent, const Term *term);
