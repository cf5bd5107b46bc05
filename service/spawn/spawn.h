// Chooses the starting positions of an encounter's agents.
#pragma once

#include "service/model/encounter.h"

typedef struct {
    Vec3 *positions; // for each group's agents, group after group
    int crowded;     // the group that does not fit, or NONE
    int placed;      // how many of that group fit; NONE if it has no floor within spawn_reach
} SpawnResult;

// How far from a group's position its nearest agent may stand.
double spawn_reach(const Group *group, const Monster *monster);

// `map` has the encounter's obstacles and closed doors. `monsters` has each group's monster. An encounter
// that fits with seed 0 fits with every seed.
SpawnResult spawn(Work *work, const Encounter *encounter, const Map *map, const Monster *const *monsters,
                  uint64_t seed);
