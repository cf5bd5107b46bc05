// Lays a straight leg of a route over a navmesh's hills, valleys and steps.
#pragma once

#include "service/nav/map.h"

// The most by which a draped leg passes over or under the floor.
#define DRAPE_TOLERANCE 0.02

// Zeroed before its first use; later legs recycle its memory.
typedef struct Drape {
    LIST(double) crossings;
    PointList profile;
    IntList ends, chosen; // places in the profile
    PointList points;
} Drape;

// Sets `points` to those that the leg needs between its ends. There are none off the floor, or on a flat map.
void drape_leg(Work *work, const Map *map, Point from, Point to, Drape *drape);
