// Finds the areas that a straight line passes through.
#pragma once

#include "service/nav/map.h"

// The part of the line that is in one triangle. A route runs along an area's border to keep out of the area,
// and rounding may put the route on either side. So a piece along a border has the areas of both sides.
typedef struct {
    double length;
    int triangle;
    const Area *area, *beside; // NULL for plain ground; the two are the same away from a border
} AreaPiece;

typedef struct {
    Work *work;
    const Map *map;
    Point from, to;
    Vec2 direction;
    double length, done, margin;
    int triangle;
} AreaWalk;

// A piece that keeps within `margin` of a border is along that border.
AreaWalk area_walk_begin(Work *work, const Map *map, Point from, Point to, double margin);

// Returns false at the line's end.
bool area_walk_next(AreaWalk *walk, AreaPiece *piece);
