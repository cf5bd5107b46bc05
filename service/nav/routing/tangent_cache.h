// Tests a disc's tangents against the walls. The routes of one job share many tangents, so those between two
// corners are remembered once they are found clear.
#pragma once

#include "service/nav/routing/tangents.h"

// Set the first three members, and zero the rest.
typedef struct {
    Work *work;
    const Map *map;
    double radius;
    int test_count;
    uint64_t *clear;  // a direct-mapped set
    TurnList pending; // scratch memory for widen_route
} TangentCache;

// Returns a wall that is in the way of the tangent, which has that heading, or NULL.
const Wall *tangent_find_obstruction(TangentCache *cache, Turn from, Turn to, Vec2 heading);
