// The tokens and the exclusive picks that agents held on the last tick, settled before any agent thinks.
#pragma once

#include "service/tick/agent.h"

typedef struct Published {
    struct TokenPools *pools;      // see token_pools.h
    struct Reservations *reserved; // see reservations.h
} Published;

// Sets the world's `published`, and settles claims and exclusive picks. Every agent must have begun its tick.
void published_build(World *world, Agent *agents, int count);
