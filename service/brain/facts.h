// Facts: the dotted names that expressions may read, such as `enemy.count`. Those that any pick has are in
// pick_facts.h.
#pragma once

#include "service/tick/agent.h"

typedef struct {
    const char *name;
    double (*read)(Agent *agent);
    bool is_truth, needs_transition;
    unsigned keeps;
} Fact;

// The last row has a NULL name.
extern const Fact FACTS[];
