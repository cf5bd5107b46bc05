// A monster in compiled form.
#pragma once

#include "service/base/duration.h"

enum { MAX_SKILLS = 64 };

#define DEFAULT_RADIUS 0.5
#define NEVER ((Duration)-1)

typedef struct Node Node;

typedef struct {
    double sight, lose_sight, near;
    double fov;
    Vec2 cone_edge; // the left edge of the cone, when it faces +x
    bool through_walls;
    Duration forget_after;
} Senses;

typedef struct {
    const char *name;
    uint32_t key;
    double range, damage;
    Duration windup, lock, active, recover, cooldown;
    Duration least_first_cooldown, most_first_cooldown;
    bool has_box;
    double box_ahead, box_half;
} Skill;

typedef struct {
    uint32_t key; // of the whole document: a change restarts the brain
    bool is_npc;
    double max_hp, radius;
    const char *path; // or NULL
    Duration think_interval;
    double speed;
    bool on_x_alone;
    Senses senses;
    bool takes_targets_itself;
    Duration respawn_after, despawn_after; // or NEVER
    const Skill *skills;
    int skill_count;
    const Node *nodes; // the root first, each node followed by its descendants
    int node_count;
    bool uses_chance;
} Monster;
