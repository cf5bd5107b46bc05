// A level as its importer understood it, before it is baked into a mesh.
#pragma once

#include "service/nav/mesh.h"

enum { MAX_GRID_SIDE = 4096 };

// Of a map's outlines. Obstacles may cross more often if merging them buries all but the second number, and
// one for each of their sides.
enum { MAX_CROSSINGS = 500000, MAX_CROSSINGS_OF_A_PILE = 100000 };

#define MIN_CELL_SIZE 1e-4
#define DEFAULT_MAX_STEP 0.5

// All around a grid is wall.
typedef struct {
    const uint8_t *cells; // a Surface each, row by row; NULL for no grid
    int width, height;
    double cell_size;
    Vec2 origin;
} Grid;

// Either winding; it may be concave or cross itself.
typedef struct {
    const Vec2 *points;
    int count;
    Surface surface;
    double lowest, highest; // of its points. They say which floor of a navmesh it is on.
} Polygon;

static inline Box polygon_box(const Polygon *polygon) {
    Box box = EMPTY_BOX;
    for (int i = 0; i < polygon->count; i++)
        box = box_with(box, polygon->points[i]);
    return box;
}

// Triangles as an engine exports them: in any order and winding, with their vertices shared or not.
typedef struct {
    const Point *vertices;
    const int *indices; // three for each; NULL for no navmesh
    int index_count;
    double max_step; // edges that meet on the ground are joined if they differ by no more in height
} Navmesh;

typedef struct {
    const char *id;
    Polygon shape;
} DrawnDoor;

// It has at most one of a grid, bounds and a navmesh. With none, the ground has no edge.
typedef struct {
    Plane plane;
    Grid grid;
    Polygon bounds;
    Navmesh navmesh;
    const Polygon *obstacles;
    int obstacle_count;
    const DrawnDoor *doors; // their ids differ
    int door_count;
    bool is_stored; // then no limit on crossings may keep it from loading
} Layout;

typedef enum {
    BAKE_OK,
    BAKE_FLAT_BOUNDS,
    BAKE_FLAT_NAVMESH,
    BAKE_FLAT_OBSTACLE,
    BAKE_FLAT_DOOR,
    BAKE_NO_FLOOR,
    BAKE_TANGLED,
    BAKE_TOO_MANY_CROSSINGS,
} BakeFaultKind;

typedef struct {
    BakeFaultKind kind;
    int index; // of the obstacle or door
} BakeFault;
