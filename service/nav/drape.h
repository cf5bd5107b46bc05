// Drapes a straight leg of a route over a navmesh's hills, valleys and steps, to give it heights.
#pragma once

#include "service/nav/map.h"

// The farthest that a draped leg passes above or below the floor.
#define DRAPE_TOLERANCE 0.02

// Scratch memory and the result. Zero it before its first use; later legs reuse its memory.
typedef struct Drape {
    LIST(double) crossings;
    PointList profile;
    bool is_traced;       // then the profile's heights are extrapolated, and a little off
    IntList ends, chosen; // indices into `profile`
    PointList points;
} Drape;

// Sets drape->points to the points that the leg needs between its ends. A leg that is off the floor, or on a
// flat map, gets none.
void drape_leg(Work *work, const Map *map, Point from, Point to, Drape *drape);
