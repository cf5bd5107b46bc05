// A level as its importer understood it, before it is baked into a mesh.
#pragma once

#include "service/nav/mesh.h"

enum { MAX_GRID_SIDE = 4096 };

#define MIN_CELL_SIZE 1e-4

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
} Polygon;

typedef struct {
    const char *id;
    Polygon shape;
} DrawnDoor;

// With neither a grid nor bounds, the ground has no edge.
typedef struct {
    Plane plane;
    Grid grid;
    Polygon bounds;
    const Polygon *obstacles;
    int obstacle_count;
    const DrawnDoor *doors; // their ids differ
    int door_count;
} Layout;
