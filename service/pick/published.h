// What agents may read of each other's `memory`: as it was posted, so that the order of thinking changes
// nothing.
#pragma once

#include "service/pick/pick_scratch.h"

typedef struct Published {
    struct TokenPools *pools;      // see token_pools.h
    struct Reservations *reserved; // see reservations.h
} Published;

// Sets the world's `published`, and settles claims and exclusive picks. Every agent must have begun its tick.
void published_build(World *world, Agent *agents, int count);

// For an entity that has a monster. Its `memory` is unpacked on first use.
const PublishedState *published_state(World *world, const Entity *entity);
