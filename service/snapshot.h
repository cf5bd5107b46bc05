// What a game posts, whatever wire it came on. Text that was left out is NULL.
#pragma once

#include "service/base/bytes.h"
#include "service/nav/map.h"

enum { MAX_ID_BYTES = 128 };

// What agents and targets have in common.
typedef struct {
    const char *id, *team;
    Vec3 position;
    double hp;     // NAN if left out
    double max_hp; // 0 if left out
    double radius; // 0 if left out
    bool hidden;
    bool is_agent;
    int index; // in `agents` or `targets`
} Body;

typedef struct {
    Body body;
    const char *monster, *path, *target;
    Vec3 facing; // zero if left out
    Bytes memory;
    bool memory_garbled; // on the wire, so that there are no bytes to read
} PostedAgent;

typedef struct {
    const char *name;
    double value;
} Variable;

typedef struct {
    const Map *map;
    double dt;
    uint64_t seed;
    bool paused;
    PostedAgent *agents;
    Body *targets;
    const char **closed_doors;
    Variable *variables;
    int agent_count, target_count, closed_door_count, variable_count;
    const Body **by_id; // agents and targets; set by snapshot_sort
} Snapshot;

// Call before a tick. Returns a body whose id an earlier one has, or NULL if ids are unique.
const Body *snapshot_sort(Work *work, Snapshot *snapshot);
