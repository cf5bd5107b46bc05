// An encounter in compiled form.
#pragma once

#include "service/model/snapshot.h"

typedef struct {
    const char *monster, *path; // `path` may be NULL
    Body body;                  // the team, facing, `max_hp`, tags and variables of each agent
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
    const Object *objects;
    const Relation *relations;
    int object_count, relation_count;
    int obstacle_count, closed_door_count, locked_door_count;
    int group_count, target_count;
    int agent_count; // the sum over all groups
} Encounter;
