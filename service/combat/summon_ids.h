// The ids of summoned agents. A summon's id is its summoner's, then "~" and a number. So the ids alone say
// who summoned whom, and nothing needs to be kept between ticks.
#pragma once

#include "service/tick/world.h"

enum { MAX_GENERATIONS = 4 };

// A family is an agent that the game made, and all that descend from it.
typedef struct {
    const char *family; // what the ids of the family's summons start with
    const char *stem;   // what the ids of this agent's descendants start with
    int generation;     // 0 for an agent that the game made
} Lineage;

Lineage summon_lineage(Work *work, const char *id);

// Advances the counter, and returns an id that no body has. The generation must be under MAX_GENERATIONS.
const char *summon_new_id(World *world, const Lineage *lineage, uint32_t *counter);

// Counts the living agents of that monster which the agent has summoned itself.
int summon_count_own(World *world, const Lineage *lineage, const char *monster);

// Counts the living summons of the whole family.
int summon_count_family(World *world, const Lineage *lineage);
