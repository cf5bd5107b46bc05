// What an action cannot start or go on without.
#pragma once

#include "service/brain/node.h"

// What the node lacks, in words for a designer; NULL if nothing.
const char *needs_unmet(const Agent *agent, int node);
