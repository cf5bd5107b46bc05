// Preconditions: what an action needs in order to start or to continue.
#pragma once

#include "service/tick/agent.h"

// Returns what the node lacks, in words for a designer; NULL if it lacks nothing.
const char *unmet_precondition(Agent *agent, int node);
