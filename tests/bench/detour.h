// The peer: Recast bakes a level, and Detour routes on it.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "tests/bench/level.h"

typedef struct Detour Detour;

// Voxels are half a cell wide, and walls are exact. It ends the program if anything fails.
Detour *detour_new(const Level *level);
void detour_free(Detour *detour);

// The route's length; below 0 if it does not reach the goal.
double detour_route(Detour *detour, Trip trip);

#ifdef __cplusplus
}
#endif
