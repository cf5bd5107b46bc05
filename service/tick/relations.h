// Which teams are allies, neutral or enemies.
#pragma once

#include "service/tick/world.h"

// A set of stances.
typedef enum {
    ENEMIES = 1 << STANCE_ENEMY,
    NEUTRALS = 1 << STANCE_NEUTRAL,
    ALLIES = 1 << STANCE_ALLY,
    EVERYONE = ENEMIES | NEUTRALS | ALLIES,
} Stances;

// Sets the world's `relations`.
void relations_index(World *world);

// The slow paths of relations_stance and relations_bloc.
TeamStance relations_find(const World *world, uint64_t team, uint64_t other);
uint64_t relations_find_bloc(const World *world, uint64_t team);

static inline TeamStance relations_stance(const World *world, uint64_t team, uint64_t other) {
    return team == other ? STANCE_ALLY : world->relations ? relations_find(world, team, other) : STANCE_ENEMY;
}

static inline bool relations_match(const World *world, uint64_t team, uint64_t other, Stances stances) {
    return stances & (1U << relations_stance(world, team, other));
}

// Allied teams that have the same stance to every team are a bloc. Returns the team that stands for the
// bloc, so that an index can treat a crowd of many such teams as one team.
static inline uint64_t relations_bloc(const World *world, uint64_t team) {
    return world->relations ? relations_find_bloc(world, team) : team;
}

// Replaces the list with the blocs that are the team's allies, other than its own.
void relations_list_allied_blocs(const World *world, uint64_t team, KeyList *blocs);
