// Which bodies a shot affects.
#pragma once

#include "service/combat/shot_memory.h"
#include "service/tick/relations.h"

typedef struct {
    uint64_t team;
    Stances stances;      // every stance that an affected body may have to the team
    const Entity *source; // or NULL
    const Entity *aimed;  // the neutral or the ally that the shot is meant for, or NULL
    Affects affects;
} ShotFilter;

// The part of a filter that needs no look-up.
Stances shot_filter_stances(const Projectile *shot, const ShotMemory *memory);

ShotFilter shot_filter_of(World *world, const Projectile *shot, const ShotMemory *memory);

// Whether a burst affects the body. Only a shot for allies affects its own source.
bool shot_filter_affects(const World *world, const ShotFilter *filter, const Entity *body);

// Whether the body stops the shot in flight. A shot for one ally passes the others.
bool shot_filter_stops(const World *world, const ShotFilter *filter, const Entity *body);
