// The library that Prowl is compared with: Recast bakes a map, and Detour routes on it.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "tests/bench/maps.h"

typedef struct {
    struct DetourMesh *mesh;
    Place origin;
    double unit;         // the map's length for one of the mesh's
    struct RawMesh *raw; // NULL for a flat map
} Detour;

// A flat map is baked for a point. A raw level has the polygons that Recast bakes for Prowl.
Detour *detour_new(const BenchMap *map);
void detour_free(Detour *detour);

// Converts to the mesh's coordinates.
void detour_position(const Detour *detour, Place place, float position[3]);

// Returns the route's length, or a negative number if it does not reach the goal.
double detour_route(Detour *detour, Trip trip);

#ifdef __cplusplus
}
#endif
