// What expressions may read of picks: facts such as `cover.distance`, and functions such as `sees`.
#pragma once

#include "service/tick/agent.h"

// How a fact differs from one place to another.
typedef enum {
    VARIES_NOT,
    VARIES_AS_DISTANCE,
    VARIES_AS_ANGLE,
    VARIES_AS_X,
    VARIES_AS_Y,
    VARIES_AS_Z
} Variation;

typedef struct {
    const char *name;
    double (*read)(Agent *agent); // about the agent's subject
    bool is_truth;
    bool needs_body;
    bool is_costly;   // it takes a route or a ray
    bool is_observed; // it is remembered of a body that is out of sight; see observations.h
    unsigned keeps;
    Variation varies; // unless it is costly
} PickFact;

// The last row has a NULL name.
extern const PickFact PICK_FACTS[];

// For a term of which term_reads_picks is true.
double pick_term_value(Agent *agent, const Term *term);
bool pick_term_is_truth(const Term *term);

// The pick must exist. At a place, the body is the agent's own.
Placement pick_placement(Agent *agent, int pick);
