// Which teams are allies, neutral or enemies.
#pragma once

#include "service/tick/world.h"

// Sets the world's `relations`.
void relations_index(World *world);

// The slow path of relations_stance.
TeamStance relations_find(const World *world, uint64_t team, uint64_t other);

static inline TeamStance relations_stance(const World *world, uint64_t team, uint64_t other) {
    return team == other ? STANCE_ALLY : world->relations ? relations_find(world, team, other) : STANCE_ENEMY;
}
