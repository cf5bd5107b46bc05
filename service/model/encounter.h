// An encounter in compiled form.
#pragma once

#include "service/model/snapshot.h"

typedef struct {
    const char *monster, *path, *team; // `path` and `team` may be NULL
    int count;
    Vec3 position;
    double spread;
} Group;

typedef struct {
    const char *map;
    const Group *groups;
    const Body *targets; // with unique ids
    const Obstacle *obstacles;
    const char *const *closed_doors, *const *locked_doors;
    int obstacle_count, closed_door_count, locked_door_count;
    int group_count, target_count;
    int agent_count; // the sum over all groups
} Encounter;
