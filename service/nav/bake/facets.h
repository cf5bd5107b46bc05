// Triangle soup: a navmesh as loose triangles, called facets, while it is being repaired.
#pragma once

#include "service/base/convex.h"
#include "service/nav/mesh.h"

typedef struct {
    Lattice at;
    double height;
} FacetVertex;

// The vertices run counter-clockwise. As in a Mesh, edge 3f + i leaves vertex i of facet f.
typedef struct {
    FacetVertex verts[3];
    int area; // as in a Navmesh
} Facet;

typedef LIST(Facet) Facets;

// How near two vertices must be to count as joined.
typedef struct {
    double across; // horizontally
    double step;   // in height
} WeldTolerance;

static inline FacetVertex facets_start(const Facets *facets, int edge) {
    return facets->items[edge / 3].verts[edge % 3];
}

static inline FacetVertex facets_end(const Facets *facets, int edge) {
    return facets_start(facets, edge_next(edge));
}

static inline Segment facets_segment(const Facets *facets, int edge) {
    return (Segment){lattice_position(facets_start(facets, edge).at),
                     lattice_position(facets_end(facets, edge).at)};
}

// Returns 1 if the facet winds counter-clockwise, -1 if clockwise, and 0 if it has no area.
static inline int facet_winding(Facet facet) {
    return lattice_side(facet.verts[0].at, facet.verts[1].at, facet.verts[2].at);
}

Convex facet_shape(Facet facet);
Convex facet_part_within(Convex shape, Facet facet);
Box facet_box(Facet facet);
Slope facet_slope(Facet facet);

// Whether the facets overlap from above by more than an edge (a separating axis test).
bool facets_overlap(Facet a, Facet b);

BoxTree facets_tree(Work *work, const Facets *facets);

// Welds vertices that are within `tolerance` horizontally, and drops the facets that this makes degenerate.
void facets_weld(Work *work, Facets *facets, double tolerance);
