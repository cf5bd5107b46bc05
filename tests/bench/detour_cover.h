// The pick of cover, made of Detour's calls.
#pragma once

#include "tests/bench/detour.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    Place from, threat;
    double radius, range, spacing;
    bool tests_all; // tests every point, where the default stops once no point can have a shorter route
} CoverQuery;

// Returns the length of the route to the nearest cover, or infinity.
double detour_cover(Detour *detour, const CoverQuery *query);

#ifdef __cplusplus
}
#endif
