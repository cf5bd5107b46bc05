// The local edits that keep a constrained Delaunay triangulation, for the bake and for carving obstacles.
#pragma once

#include "service/base/sort.h"
#include "service/nav/bake/outline.h"
#include "service/nav/mesh.h"

// The caller makes sure that the arrays have room.
typedef struct {
    Work *work;
    Mesh *mesh; // a read-only view of the arrays below
    Lattice *vertices;
    int *origin, *twin;
    bool *fixed;  // by edge: the edge is a constraint, and is never flipped
    int *labels;  // by triangle, or NULL. The parts of a split triangle inherit its label.
    int *leaving; // by vertex: one edge that leaves it
    int vertex_count;
    IntList unchecked; // edges that may need a flip
    LIST(OutlineLine) crossings;
} Triangulator;

static inline void triangulator_set_fixed(Triangulator *t, int edge, bool is_fixed) {
    t->fixed[edge] = is_fixed;
    if (t->twin[edge] != NONE)
        t->fixed[t->twin[edge]] = is_fixed;
}

// Adds a vertex on the edge `first`, or else inside its triangle, and returns the vertex. The edges that face
// it become `unchecked`.
int triangulator_split(Triangulator *t, int first, bool on_edge, Lattice point);

// Lawson's flips, from the `unchecked` edges. After a split only the edges that face the new vertex can be
// wrong, so `facing_only` checks just those.
void triangulator_restore_delaunay(Triangulator *t, bool facing_only);

// Joins the vertices by a fixed edge, by flipping the `crossings` away, as in Sloan's algorithm.
void triangulator_force_edge(Triangulator *t, int from, int to);

// A biased randomised insertion order (BRIO). Random rounds of doubling size keep flips few, and Morton order
// within each round keeps walks short. A point's round follows from its hash, or from its index if `hashes`
// is NULL.
Sortable *triangulator_insertion_order(Work *work, const Lattice *points, const uint64_t *hashes, int count);
