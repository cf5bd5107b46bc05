// A baked map: the mesh, and what is derived from it. Any thread may use it at any time.
#pragma once

#include "service/base/box_tree.h"
#include "service/nav/layout.h"
#include "service/nav/territory.h"

#define MAX_RADIUS 1e6

// An edge of the floor, which lies on its left.
typedef struct {
    Segment line;
    int edge;
    int corner; // the one at its end, or NONE
} Wall;

// A place where the floor's edge turns away from the floor, or runs straight on. Shortest routes bend only
// here. Its normals point into the floor, and turn clockwise from `normal_before` to `normal_after`.
typedef struct {
    Spot spot;
    Vec2 normal_before, normal_after;
} Corner;

// For each cell of a coarse grid, a triangle from which it is a short walk to any point of the cell.
typedef struct {
    const int *triangles;
    Vec2 origin;
    double cell_size;
    int columns, rows;
} Signposts;

// Its outline is part of the mesh, so closing it only changes these triangles' surface.
typedef struct {
    const char *id;
    const int *triangles;
    int triangle_count;
    Box box;
} Door;

typedef struct GraphBudget GraphBudget;
typedef struct GraphCache GraphCache;
typedef struct DoorCache DoorCache;

typedef struct Map {
    Plane plane;
    Mesh mesh;
    Box box; // round its outline
    Signposts signposts;
    const Door *doors; // sorted by id
    int door_count;
    DoorCache *door_cache;
    const struct Map *opened; // with its doors open; NULL if they are
    const Box *closed_boxes;  // round each door that is not
    BoxTree closed_tree;

    // The rest follows from the mesh's surfaces.
    const int *island; // by triangle; NONE off the floor
    const Territory *islands;
    int island_count;
    const int *corner_at; // by edge: the corner at its start, or NONE
    const Wall *walls;
    BoxTree wall_tree;
    const uint64_t *islands_under; // by node of that tree: their bits
    const Corner *corners;
    int corner_count;
    GraphCache *graphs;
} Map;

typedef struct {
    enum { BAKE_OK, BAKE_FLAT_BOUNDS, BAKE_FLAT_OBSTACLE, BAKE_FLAT_DOOR, BAKE_NO_FLOOR, BAKE_TANGLED } kind;
    int index; // of the obstacle or door
} BakeFault;

// The map lives in `arena`. Returns NULL, and says why in `fault`, if the layout is no map.
const Map *map_bake(Work *work, Arena *arena, const Layout *layout, BakeFault *fault);

void map_derive_from_surfaces(Work *work, Arena *arena, Map *map, GraphBudget *budget);

// A point on a border counts as being on the more open side.
Spot map_locate(Work *work, const Map *map, Vec2 point);

// Whether the passer gets from one point straight to the other.
bool map_line_is_open(Work *work, const Map *map, Vec2 from, Vec2 to, Passer passer);

// Whether a body fits at the point, on floor of that island; with NONE, on any floor.
bool map_has_room(Work *work, const Map *map, Vec2 point, double radius, int island);

static inline bool map_is_floor(const Map *map, Spot spot) {
    return mesh_admits(&map->mesh, spot.triangle, PASS_FEET);
}
