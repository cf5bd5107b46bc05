// How far a shot gets before the map stops it, on every sort of map.
#pragma once

#include "service/nav/ledges.h"
#include "service/nav/placement.h"

typedef struct {
    double share;  // of the way that lies before a wall; infinite if the way is open
    Spot floor;    // on a navmesh, the last that the shot was over
    double climb;  // how far a navmesh's floor lifts a level shot
    bool is_solid; // the wall is more than a navmesh's edge
} Raycast;

// A navmesh's floor carries a shot that flies level up and down its slopes.
Raycast raycast(Work *work, const Map *map, const Placement *from, Point to);

// The placement of a shot in flight, which may be over a ledge's gap.
Placement raycast_place_shot(Work *work, const Map *map, Point point);
