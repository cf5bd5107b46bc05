// The part of a disc that is in sight from a spot: a visibility polygon, by triangular expansion. It follows
// the mesh, so it knows nothing of ledges or of a raw level's triangles.
#pragma once

#include "service/nav/mesh.h"

typedef struct {
    Vec2 centre;
    double radius;
} Disc;

// The directions from `right` to `left`, as far as the line through `end`. All are offsets from the eye.
typedef struct {
    Vec2 right, left;
    Segment end;
    double bearing; // of `right`: it grows counter-clockwise from 0, at the first sector, to 4
    int edge;       // of the mesh, at `end`
} Sector;

enum { WHOLE_EDGE_SLOTS = 128 };

// Zero it before its first use; later queries reuse its memory.
typedef struct {
    Vec2 eye;
    Lattice exact_eye;
    LIST(Sector) sectors;              // by bearing
    int whole_edges[WHOLE_EDGE_SLOTS]; // a lossy hash set of the sectors' edges that are wholly in sight
} VisibleRegion;

// The part of a ray from the eye that has the region on one side and shadow on the other.
typedef struct {
    Vec2 corner, direction;
    double length;
    double side; // 1 if the shadow is on the left, and -1 if on the right
} ShadowEdge;

// The region is right inside the disc only.
void visible_region_find(Work *work, const Mesh *mesh, Spot eye, Disc disc, VisibleRegion *region);

// Whether any of the disc is in sight.
bool visible_region_meets(Work *work, const Mesh *mesh, Spot eye, Disc disc);

// A point on the region's border may count as outside.
bool visible_region_contains(const VisibleRegion *region, Vec2 point);

// A quick, conservative test: if true, all of that wall, which is an edge of the mesh, is in sight.
static inline bool visible_region_has_wall(const VisibleRegion *region, int edge) {
    return region->whole_edges[(unsigned)edge % WHOLE_EDGE_SLOTS] == edge;
}

enum { RASTER_SIDE = 20 };

// A set of the points of a square lattice, with a bit for each column.
typedef struct {
    uint32_t rows[RASTER_SIDE];
} Raster;

// Takes the points that are in the region out of the set. A point on the region's border may stay or go.
void visible_region_erase(const VisibleRegion *region, Raster *raster, Vec2 first, double spacing);

typedef enum { DISC_HIDDEN, DISC_IN_SIGHT, DISC_IN_LINE } DiscSight;

// For a disc inside the region's own. The region lacks any line of no width, which grazes a corner on each
// side. DISC_IN_LINE means that only such a line could reach the disc's centre.
DiscSight visible_region_sight_of(const VisibleRegion *region, Disc disc);

// Returns false if no shadow begins or ends at the left of that sector.
bool visible_region_shadow_edge(const VisibleRegion *region, int sector, ShadowEdge *edge);
