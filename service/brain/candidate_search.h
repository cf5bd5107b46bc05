// Finds a pick's best candidate among many bodies or objects, without listing them.
#pragma once

#include "service/pick/pick_scratch.h"

typedef struct {
    Among among; // not AMONG_PLACES
    Sphere region;
    Expression where, score;
    // Whether the agent's `picks.it` may be picked.
    bool (*accepts)(void *context);
    void *context;
} CandidateSearch;

// Adds a few candidates to the scratch's `contacts` or `objects`, of which the best is the best of all.
// Returns false, and adds none, if it is quicker to list every candidate.
bool candidate_search_shortlist(Agent *agent, const CandidateSearch *search);
