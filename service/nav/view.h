// What lies in a straight line from a spot.
#pragma once

#include "service/nav/map.h"

// The directions from the ray through `right`, included, to the one through `left`, as far as `edge`.
typedef struct {
    int edge;        // NONE for a single ray with no known end
    int right, left; // vertices
} ViewCone;

typedef LIST(ViewCone) ViewConeList;

// Zeroed before its first use; later uses recycle its memory.
typedef struct {
    IntList corners;
    ViewConeList cones;
    ViewConeList waiting;
} View;

// Lists the corners that can be walked to. One may be listed twice. One exactly behind another may be left
// out: the way leads past the nearer.
void view_corners(Work *work, const Map *map, Spot spot, View *view);

// Lists cones that, with their borders, cover all that eyes reach within `range`.
void view_cones(Work *work, const Map *map, Spot spot, double range, View *view);
