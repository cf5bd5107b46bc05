// Places a group of platformers on the ground of a side view.
#pragma once

#include "service/model/encounter.h"
#include "service/spawn/occupancy.h"

typedef struct {
    const Group *group;
    const Monster *monster;
    double reach; // with no ground under the group's position, it starts from ground no farther than this
    uint64_t stream;
    bool in_rows; // even if the spread has room
} PlatformSpawn;

// Adds the bodies to `taken`, and returns how many fit. Returns NONE if there is no ground within reach.
int on_platforms_place(Occupancy *taken, const Encounter *encounter, PlatformSpawn request);
