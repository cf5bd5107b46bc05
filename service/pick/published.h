// What agents may read of each other's `memory`, copied before any agent thinks.
#pragma once

#include "service/tick/agent.h"

// Sets the world's `published`, and settles claims and exclusive picks. Every agent must have begun its tick.
void published_build(World *world, Agent *agents, int count);
