// A stored mesh, prepared for carving. It is worked out once for a map, and cached.
#pragma once

#include "service/nav/map.h"

// A triangle's label is a stored triangle, its source, together with its own surface.
enum { SURFACE_BITS = 2 };

static inline int label_of(int source, Surface surface) {
    return source << SURFACE_BITS | (int)surface;
}

static inline int label_source(int label) {
    return label >> SURFACE_BITS;
}

static inline Surface label_surface(int label) {
    return (Surface)(label & ((1 << SURFACE_BITS) - 1));
}

// A patch is a connected set of triangles with the same area and doors, and on a navmesh the same plane. Its
// first triangle stands for it.
typedef struct {
    Mesh mesh;           // triangles share their vertices, and a navmesh has no void
    const int *leaving;  // by vertex: one edge that leaves it
    const int *patch_of; // by triangle
    const Slope *planes; // by patch; only for a navmesh
    // On a flat map a triangle's source is its patch. On a navmesh it is the triangle itself, so that each
    // source stays convex, and a walk within it never meets the floor's edge.
    const int *labels;
    const bool *fixed; // by edge: the labels on its sides differ
} CarvingBase;

// The result lasts as long as the job.
const CarvingBase *carving_base_of(Work *work, const Map *stored);
