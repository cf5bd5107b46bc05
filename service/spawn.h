// Places an encounter's agents.
#pragma once

#include "service/encounter.h"

typedef struct {
    Vec3 *positions; // of each group's agents, group after group
    int crowded;     // the group that does not fit, or NONE
    int placed;      // how many of that group did
} Spawn;

// `monsters` has each group's.
Spawn spawn(Work *work, const Encounter *encounter, const Map *map, const Monster *const *monsters,
            uint64_t seed);
