// Extracts the floor, walls, doors and areas of a baked map, for display as JSON or SVG.
#pragma once

#include "service/nav/map.h"

typedef struct {
    Point corners[3];
    int island; // only for floor
} DisplayTriangle;

typedef LIST(DisplayTriangle) DisplayTriangles;

// An edge of the floor or of a see-through area, with a more solid surface on its other side.
typedef struct {
    Point from, to;
    bool is_see_through;
} WallLine;

typedef struct {
    Box view; // the map's box, plus a margin if its ground is endless; triangles are clipped to it
    DisplayTriangles floor, see_through;
    DisplayTriangles *doors; // one list for each door
    DisplayTriangles *areas; // one list for each area
    LIST(WallLine) walls;
} MeshParts;

MeshParts mesh_parts_of(Work *work, const Map *map);
