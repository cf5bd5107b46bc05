// A Detour navmesh with its query. Both peers use it: the one for grids and the one for raw levels.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>

inline void require(bool succeeded, const char *what) {
    if (succeeded)
        return;
    std::fprintf(stderr, "Recast or Detour could not %s\n", what);
    std::exit(EXIT_FAILURE);
}

constexpr int MAX_POLYGONS = 4096, MAX_CORRIDOR = 16384, MAX_SEARCH_NODES = 65535;

struct DetourMesh {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    dtPolyRef corridor[MAX_CORRIDOR]{};
    float corners[3 * MAX_CORRIDOR]{};
};

// A* over the polygons, then string pulling. Returns the length on the ground, or -1 if the route falls short
// of the goal.
inline double route_length_between(DetourMesh *detour, dtPolyRef first, const float *from, dtPolyRef last,
                                   const float *to) {
    dtNavMeshQuery &query = detour->query;
    int polygons = 0, corners = 0;
    query.findPath(first, last, from, to, &detour->filter, detour->corridor, &polygons, MAX_CORRIDOR);
    if (polygons == 0 || detour->corridor[polygons - 1] != last)
        return -1;
    query.findStraightPath(from, to, detour->corridor, polygons, detour->corners, nullptr, nullptr, &corners,
                           MAX_CORRIDOR);
    double length = 0;
    for (const float *corner = detour->corners + 3; corner < detour->corners + 3 * corners; corner += 3)
        length += dtVdist2D(corner - 3, corner);
    return length;
}

// Each end may be up to `climb` above or below its polygon.
inline double route_length(DetourMesh *detour, const float *from, const float *to, float climb) {
    const float reach[] = {0.1F, climb, 0.1F};
    dtPolyRef first = 0, last = 0;
    float nearest[3];
    detour->query.findNearestPoly(from, reach, &detour->filter, &first, nearest);
    detour->query.findNearestPoly(to, reach, &detour->filter, &last, nearest);
    return route_length_between(detour, first, from, last, to);
}
