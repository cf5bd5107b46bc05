// A monster in compiled form.
#pragma once

#include "service/base/duration.h"
#include "service/model/expression.h"
#include "service/model/keys.h"
#include "service/model/pick.h"
#include "service/model/skill.h"
#include "service/model/stats.h"
#include "service/nav/map.h"
#include "service/nav/query_filter.h"

enum { MAX_SKILLS = 64 };

#define DEFAULT_RADIUS 0.5
#define DEFAULT_MAX_HP 100
#define DEFAULT_LIFE 5
#define DEFAULT_GRAVITY 30
#define DEFAULT_JUMP_HEIGHT 2
#define DEFAULT_JUMP_DISTANCE 4
#define DEFAULT_ALTITUDE 2
#define NEVER ((Duration)-1)

// Given how long ago two events happened, returns how long ago the later event happened. Either may be NEVER.
static inline Duration since_later(Duration a, Duration b) {
    return a == NEVER || (b != NEVER && b < a) ? b : a;
}

static inline Duration zero_if_never(Duration duration) {
    return duration == NEVER ? 0 : duration;
}

typedef struct Agent Agent;
typedef struct Locomotion Locomotion;
typedef struct Node Node;

typedef enum { MODE_WALK, MODE_FLY, MODE_PLATFORM } MovementMode;

typedef enum { PREFER_NEAREST, PREFER_WEAKEST, PREFER_THREAT } Preference;

// Values that an agent remembers only if its brain reads them, so that `memory` stays small.
typedef enum {
    KEEPS_LEASH = 1 << 0,
    KEEPS_CLUE = 1 << 1,
    KEEPS_HURT = 1 << 2,
    KEEPS_TARGET_HP = 1 << 3,
    KEEPS_STATE_TIME = 1 << 4,
    KEEPS_ATTACKERS = 1 << 5,
    KEEPS_SIGHTINGS = 1 << 6,
    KEEPS_THREAT = 1 << 7, // threat, and where each enemy that has any was last known, whatever it prefers
    READS_OTHERS = 1 << 8, // the brain has claims or exclusive picks; see published.h
    KEEPS_AGE = 1 << 9,
    KEEPS_FIGHT_TIME = 1 << 10,
    KEEPS_HOME_FACING = 1 << 11,
    SEES_DEAD = 1 << 12,
} Keeps;

// The name by which `memory` knows a state, or a node with a cooldown. A key outlives an edit; an index does
// not.
typedef struct {
    uint32_t key;
    int node;
} NodeKey;

static inline int compare_node_keys(const void *a, const void *b) {
    return compare_numbers(((const NodeKey *)a)->key, ((const NodeKey *)b)->key);
}

typedef struct {
    uint32_t content_hash; // of the document; when the hash changes, the running nodes are dropped
    bool is_npc;
    double max_hp, radius;
    double height;    // 0 if left out
    const char *path; // or NULL
    Duration think_interval;
    Stats base_stats;
    const StatFormulas *stat_formulas; // NULL unless a number of `movement` or `senses` is an expression
    const Locomotion *locomotion;
    MovementMode mode;
    QueryFilter filter;
    bool has_turret, avoids;
    Preference prefers;
    bool targets_automatically, retaliates;
    Duration respawn_after, despawn_after; // or NEVER
    const Skill *skills;
    int skill_count;
    const Skill *death_skill; // or NULL
    const char *const *tags;
    int tag_count;
    const Node *nodes; // the root first, each node followed by its descendants
    int node_count;
    const NodeKey *node_keys; // sorted
    int node_key_count;
    const uint64_t *variables; // the keys of the variables that the brain names, sorted
    int variable_count;
    const Term *globals; // each mention of a shared variable in the brain
    int global_count;
    const PickName *picks; // the brain's own
    const Term *observed;  // the terms that read a body which may go out of sight; see observations.h
    int pick_count, observed_count;
    unsigned keeps;
    bool uses_random;
} Monster;

// The monster's scale in the game's own units: its radius, but never 0.
static inline double monster_size(const Monster *monster) {
    return max_of(monster->radius, 1e-3);
}
