// What a game posts, apart from any wire format. Text that was left out is NULL.
#pragma once

#include "service/base/bytes.h"
#include "service/model/monster.h"
#include "service/model/object.h"
#include "service/nav/map_view.h"

enum { MAX_ID_BYTES = 128 };

#define AGENTS_TEAM "monsters"
#define TARGETS_TEAM "players"

// What agents and targets have in common. An item of `noises` is also a Body, with only a position and a
// noise.
typedef struct {
    const char *id, *team;
    Vec3 position, velocity;
    double hp;     // NAN if left out
    double max_hp; // 0 if left out
    double radius; // 0 if left out
    double height; // 0 if left out
    double noise;
    double visibility; // only with `has_visibility`
    Vec3 facing;       // zero if left out
    const char *const *tags;
    const Variable *variables; // an agent's are posted once, and a target's on every tick
    int tag_count, variable_count;
    bool has_velocity; // a posted zero differs from no velocity
    bool has_visibility;
    bool hidden;
    bool is_agent;
    int index; // in `agents` or `targets`
} Body;

static inline bool body_is_alive(const Body *body) {
    return isnan(body->hp) || body->hp > 0;
}

typedef struct {
    const char *source;
    double amount;
    Vec3 position; // where the hit came from
    bool has_position;
} Hit;

typedef enum { TASK_UNDER_WAY, TASK_SUCCEEDED, TASK_FAILED } TaskResult;

typedef struct {
    Body body;
    const char *monster, *path, *target;
    Bytes memory;
    bool memory_garbled; // the posted text did not decode, so there are no bytes
    const Hit *hits;
    int hit_count;
    TaskResult task_result;
} PostedAgent;

typedef struct {
    const char *team, *target; // the team is never NULL
    Vec3 position;
    double radius, age;
    Bytes memory;
} Alarm;

typedef struct {
    const char *id, *source, *team;
    Vec3 position, velocity;
    Payload payload;
    double splash, life;
    Vec3 lands_at; // only with `lobs`
    bool lobs;
    Falloff falloff;
    bool through_walls;
    double muzzle; // how far ahead the shot starts; set only in the tick that fires it
    Bytes memory;
} Projectile;

typedef enum { STANCE_ENEMY, STANCE_NEUTRAL, STANCE_ALLY } TeamStance;

typedef struct {
    const char **teams; // two
    int team_count;
    TeamStance stance;
} Relation;

typedef struct {
    const Map *map; // with every door open
    double dt;
    uint64_t seed;
    bool paused, explain;
    PostedAgent *agents;
    Body *targets, *noises;
    const char **closed_doors, **locked_doors;
    Obstacle *obstacles;
    Alarm *alarms;
    Projectile *projectiles;
    Variable *variables;
    Object *objects;
    Relation *relations;
    Effect *effects;
    int object_count, relation_count, effect_count;
    int agent_count, target_count, noise_count, closed_door_count, alarm_count, projectile_count,
        variable_count, locked_door_count, obstacle_count;
    const Body **by_id; // agents and targets; set by snapshot_sort
} Snapshot;

static inline MapChanges snapshot_map_changes(const Snapshot *snapshot) {
    return (MapChanges){snapshot->map,
                        snapshot->obstacles,
                        snapshot->closed_doors,
                        snapshot->locked_doors,
                        snapshot->obstacle_count,
                        snapshot->closed_door_count,
                        snapshot->locked_door_count};
}

// Call before a tick. Returns a body with a duplicate id, or NULL if the ids are unique.
const Body *snapshot_sort(Work *work, Snapshot *snapshot);

// Finds an agent or a target in a sorted snapshot. Returns NULL if the id is unknown or NULL.
const Body *snapshot_find(const Snapshot *snapshot, const char *id);

// Counts the array elements that a game posts again on the next tick, but for projectiles and effects.
int snapshot_lasting_elements(const Snapshot *snapshot);
