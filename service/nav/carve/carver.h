// Carves polygons into a copy of a stored map's mesh, one after another. Stored triangles keep their numbers,
// though not all keep their shapes.
#pragma once

#include "service/nav/bake/layout.h"
#include "service/nav/carve/cutter.h"

typedef struct {
    Cutter cutter;
    const Map *stored;
    const CarvingBase *base;
    int *last_in;      // on a navmesh, by source triangle: a triangle that was lately within it
    int last_triangle; // on a flat map, where the next walk starts
    Box box;           // round the polygons that have changed a surface
    int *tested_in;    // by triangle: the number of the last polygon that it was tested against
    int tested_room, polygon_count;
    LIST(Lattice) ring; // the current polygon
    IntList covered;    // the triangles within the current polygon
    IntList sources;    // on a navmesh, the stored triangles near the current polygon
    IntList suspects;   // vertices that may shape nothing
} Carver;

// `point_count` is for all the polygons.
void carver_begin(Carver *carver, Work *work, Arena *arena, const Map *stored, int point_count);

// Gives the polygon's surface to all that it covers and that is more open. On a navmesh, returns the range of
// heights of the floor that the polygon stands on; `enter` is greater than `leave` if there is none.
Span carver_add(Carver *carver, const Polygon *polygon);

// Returns the mesh. `patches` gets, for each triangle, a stored triangle with the same area and doors.
Mesh carver_finish(Carver *carver, const int **patches);
