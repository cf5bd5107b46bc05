// The corners that can be walked to in a straight line from a spot.
#pragma once

#include "service/nav/map.h"

// The directions through `edge` from the ray through `right`, included, to the one through `left`.
typedef struct {
    int edge;
    int right, left; // vertices
} ViewCone;

// Zeroed before its first use; later uses recycle its memory.
typedef struct {
    IntList corners;
    LIST(ViewCone) cones;
} View;

// A corner may be listed twice. One exactly behind another may be left out: the way leads past the nearer.
void view_from(Work *work, const Map *map, Spot spot, View *view);
