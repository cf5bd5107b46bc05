// The half-edge triangle mesh that every kind of map becomes. Each triangle has one kind of surface.
//
// Triangle t has the edges 3t, 3t + 1 and 3t + 2, counter-clockwise. Sight and routes move from triangle to
// triangle across shared edges, never by coordinates alone. So two walls that touch at a corner leave no way
// between them, and triangles that overlap from above need not be connected.
//
// A flat mesh covers the whole plane. A navmesh has heights and covers only its floors; its last triangle,
// the void, is a wall that stands for everywhere else.
#pragma once

#include "service/base/box_tree.h"
#include "service/base/slope.h"
#include "service/nav/lattice.h"

enum { NONE = -1 };

// From most to least open.
typedef enum { SURFACE_FLOOR, SURFACE_SEE_THROUGH, SURFACE_WALL } Surface;

// A query filter. Its value is the least open surface that the query may pass through.
typedef enum {
    PASS_WALK = SURFACE_FLOOR,
    PASS_SIGHT = SURFACE_SEE_THROUGH,
    PASS_ANY = SURFACE_WALL
} PassFilter;

typedef struct {
    const Lattice *vertices;
    const int *origin;      // by edge: the vertex that it leaves
    const int *twin;        // by edge: the same edge in the neighbouring triangle, or NONE
    const uint8_t *surface; // by triangle
    const double *heights;  // by edge: the height at its start; NULL if the mesh is flat
    int vertex_count, triangle_count;
} Mesh;

// A located point: a position, and a triangle that contains it.
typedef struct {
    Vec2 position;
    Lattice exact;
    int triangle;
    double height; // the floor's height on a navmesh; on a flat mesh, the height that was given
} Spot;

static inline bool spots_equal(Spot a, Spot b) {
    return a.triangle == b.triangle && vec2_equal(a.position, b.position);
}

static inline int edge_next(int edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline int edge_previous(int edge) {
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

static inline Lattice edge_start(const Mesh *mesh, int edge) {
    return mesh->vertices[mesh->origin[edge]];
}

static inline Lattice edge_end(const Mesh *mesh, int edge) {
    return edge_start(mesh, edge_next(edge));
}

// Returns 1 if the point is on the side of the edge's own triangle, 0 if on the edge's line, and -1 if
// beyond.
static inline int edge_side(const Mesh *mesh, int edge, Lattice point) {
    return lattice_side(edge_start(mesh, edge), edge_end(mesh, edge), point);
}

static inline Segment edge_segment(const Mesh *mesh, int edge) {
    return (Segment){lattice_position(edge_start(mesh, edge)), lattice_position(edge_end(mesh, edge))};
}

static inline bool mesh_passable(const Mesh *mesh, int triangle, PassFilter filter) {
    return mesh->surface[triangle] <= filter;
}

// Returns the edge's twin if the filter allows crossing to it, or else NONE.
static inline int edge_cross(const Mesh *mesh, int edge, PassFilter filter) {
    int twin = mesh->twin[edge];
    return twin != NONE && (filter == PASS_ANY || mesh_passable(mesh, twin / 3, filter)) ? twin : NONE;
}

// The frame round an endless ground is not a wall, since nothing can get there.
static inline bool mesh_is_wall(const Mesh *mesh, int edge) {
    return mesh_passable(mesh, edge / 3, PASS_WALK) && (mesh->twin[edge] != NONE || mesh->heights) &&
           edge_cross(mesh, edge, PASS_WALK) == NONE;
}

static inline Box mesh_triangle_box(const Mesh *mesh, int triangle) {
    return box_with(box_around(edge_segment(mesh, 3 * triangle)),
                    lattice_position(edge_start(mesh, 3 * triangle + 2)));
}

static inline bool mesh_contains(const Mesh *mesh, int triangle, Lattice point) {
    return edge_side(mesh, 3 * triangle, point) >= 0 && edge_side(mesh, 3 * triangle + 1, point) >= 0 &&
           edge_side(mesh, 3 * triangle + 2, point) >= 0;
}

// Whether the triangle of that number has the same corners in both meshes.
static inline bool mesh_has_same_triangle(const Mesh *mesh, const Mesh *other, int triangle) {
    bool is_same = true;
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        is_same &= lattice_equal(edge_start(mesh, edge), edge_start(other, edge));
    return is_same;
}

static inline Lattice mesh_centroid(const Mesh *mesh, int triangle) {
    Lattice a = edge_start(mesh, 3 * triangle), b = edge_start(mesh, 3 * triangle + 1),
            c = edge_start(mesh, 3 * triangle + 2);
    return (Lattice){(a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3};
}

// Of the edges that leave the same vertex as `leaving`, returns the most clockwise. If the mesh goes all the
// way round the vertex, any will do.
static inline int mesh_first_leaving(const Mesh *mesh, int leaving) {
    int edge = leaving;
    while (mesh->twin[edge] != NONE && (edge = edge_next(mesh->twin[edge])) != leaving)
        continue;
    return edge;
}

// Returns the edge after `edge` among those that leave one vertex, or NONE once all have been seen. It turns
// counter-clockwise from `first`, and goes on from the other end if the mesh's boundary is in the way.
static inline int mesh_next_leaving(const Mesh *mesh, int edge, int first) {
    int next = mesh->twin[edge_previous(edge)];
    next = next == NONE ? mesh_first_leaving(mesh, first) : next;
    return next == first ? NONE : next;
}

// The spot at the edge's start, in the edge's triangle.
static inline Spot mesh_vertex_spot(const Mesh *mesh, int edge) {
    Lattice vertex = edge_start(mesh, edge);
    return (Spot){lattice_position(vertex), vertex, edge / 3, mesh->heights ? mesh->heights[edge] : 0};
}

// mesh_void and mesh_slope are only for a navmesh.
static inline int mesh_void(const Mesh *mesh) {
    return mesh->triangle_count - 1;
}

Slope mesh_slope(const Mesh *mesh, int triangle);

// Walks from `triangle` to a triangle that contains `point`, through walls too. It stops at the mesh's
// boundary.
int mesh_walk_to(Work *work, const Mesh *mesh, int triangle, Lattice point);

// Lists the triangles that can be reached from `first` without crossing a border, and marks them `listed`.
void mesh_flood_fill(Work *work, const Mesh *mesh, const bool *is_border, int first, bool *listed,
                     IntList *region);

// An iterator over the triangles that contain a point, and that the filter allows reaching from the first
// without leaving that point. There is one inside a triangle, up to two on an edge, and more at a vertex.
typedef struct {
    const Mesh *mesh;
    PassFilter filter;
    int first;
    int onward, backward; // the edges to cross next, each way round the point
    bool at_vertex, begun;
} Fan;

Fan fan_around(const Mesh *mesh, int triangle, Lattice point, PassFilter filter);

// Returns the next triangle, or NONE at the end.
int fan_next(Fan *fan);
