// The visibility graph that a point's shortest routes follow, with every door open. The directions in which a
// taut route can pass a corner are cut into *sectors*, so that a route which arrives in one sector leaves in
// the same or a later one. A *vertex* of the graph is twice a sector, plus 1 for passing it
// counter-clockwise. Where a has an edge to b, b reversed has an edge to a reversed, at the same cost.
#pragma once

#include "service/base/convex.h"
#include "service/nav/map.h"

#include <stdatomic.h>

enum { GRAPH_VERTEX_BITS = 20, MAX_GRAPH_VERTICES = 1 << GRAPH_VERTEX_BITS };

static inline int vertex_reversed(int vertex) {
    return vertex ^ 1;
}

typedef struct {
    Vec2 position;
    int corner, edge; // as in Corner
} SectorCorner;

// The normals of the first and the last line through the corner, clockwise.
typedef struct {
    Vec2 before, after;
} Sector;

typedef struct {
    const int *first_of_corner; // one more than there are corners
    const SectorCorner *corners;
    const Sector *items;
    int count;
} Sectors;

typedef struct {
    int64_t cost;
    int vertex;
} GraphEdge;

// The edges of vertex i are edges[start[i]] up to edges[start[i + 1]].
typedef struct {
    const SectorCorner *corners; // by sector
    int vertex_count;
    const int *start;
    const GraphEdge *edges;
} Graph;

// Each aborts the job if the graph is too large. The sectors live in `arena`, and the graph in the job's.
Sectors sectors_build(Work *work, Arena *arena, const Map *map);
Graph graph_build(Work *work, const Map *map, const Sectors *sectors, const atomic_bool *unwanted);

// By vertex: whether it leads to no other corner.
const bool *graph_find_dead_ends(Work *work, const Graph *graph);

// A taut line from a point arrives at the vertex if the point is in all three half-planes. Seen from the
// corner, the first is the right side of such points and the second the left.
typedef struct {
    HalfPlane sides[3];
} ArrivalCone;

static inline ArrivalCone arrival_cone(const Sectors *sectors, int vertex, double margin) {
    Vec2 centre = sectors->corners[vertex / 2].position;
    Sector sector = sectors->items[vertex / 2];
    HalfPlane before = {centre, vec2_scale(sector.before, vertex % 2 ? -1 : 1)};
    HalfPlane after = {centre, vec2_scale(sector.after, vertex % 2 ? 1 : -1)};
    HalfPlane behind = {
        centre, vec2_scale(vec2_left(vec2_add(sector.before, sector.after)), vertex % 2 ? -0.5 : 0.5)};
    return (ArrivalCone){{half_plane_grown(after, margin), half_plane_grown(before, margin),
                          half_plane_grown(behind, margin)}};
}

static inline bool arrives_at(const Sectors *sectors, int vertex, Vec2 point) {
    Vec2 offset = vec2_sub(point, sectors->corners[vertex / 2].position);
    offset = vec2_scale(offset, vertex % 2 ? -1 : 1);
    Sector sector = sectors->items[vertex / 2];
    return (int)(vec2_dot(offset, sector.before) >= -TOLERANCE) &
           (vec2_dot(offset, sector.after) <= TOLERANCE) &
           (vec2_cross(vec2_add(sector.before, sector.after), offset) >= -TOLERANCE);
}
