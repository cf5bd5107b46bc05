// Places bodies as near to a point as they fit, on its side of any wall, by a flood fill of the floor.
#pragma once

#include "service/spawn/occupancy.h"

typedef struct {
    Spot place;
    double radius;
    double reach; // the first body stands no farther than this from `place`
    bool on_x_alone;
    int count;
    bool keeps_in_reach; // every body stands within `reach`, and the flood goes no farther
} FloodRequest;

// Adds the bodies to `taken`, nearest first, and returns how many fit. Returns NONE if there is no floor for
// such a body within reach.
int flood_fill_place(Occupancy *taken, FloodRequest request);
