// Cuts a copy of a mesh along line segments, which may cross each other and the mesh's own borders.
//
// A crossing is rounded to the lattice, which bends both lines slightly. So that this cannot open a crack or
// breed further crossings, a line that passes within SNAP of a vertex goes through that vertex.
#pragma once

#include "service/nav/bake/triangulator.h"
#include "service/nav/carve/base.h"

// In lattice units: far above any rounding, and well below TOLERANCE.
#define SNAP 24.0

typedef struct {
    Triangulator t;
    Mesh mesh;
    Arena *arena; // holds the vertices, origins and twins
    int vertex_room, triangle_room;
    IntList on_lines; // the vertices of the lines that have been cut. The caller may empty the list.
    IntList targets;
} Cutter;

// `more_vertices` is a guess at how many will be added.
void cutter_begin(Cutter *cutter, Work *work, Arena *arena, const CarvingBase *base, int more_vertices);

// Returns a vertex within SNAP of the point, which is found by a walk from `triangle`. Returns NONE if the
// walk leaves a navmesh.
int cutter_place(Cutter *cutter, int triangle, Lattice point);

// Joins the vertices by fixed edges. On a navmesh, the line must lie within that source triangle. On a flat
// map, `source` is NONE.
void cutter_join(Cutter *cutter, int from, int to, int source);

// The point of the edge at which the line through `from` and `to` crosses it.
Lattice cutter_crossing(const Mesh *mesh, int edge, Lattice from, Lattice to);
