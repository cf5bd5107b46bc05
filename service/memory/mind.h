// All that an agent remembers between ticks. It travels in `memory`.
#pragma once

#include "service/base/bytes.h"
#include "service/monster.h"

typedef enum { STATUS_RUNNING, STATUS_SUCCESS, STATUS_FAILURE } Status;

typedef struct {
    uint32_t monster;  // the key of the monster that last thought; 0 before the first think
    int node;          // the action that ran last, or NONE
    Status status;     // of that action
    Duration clock;    // for that action's own use; 0 when it starts
    Duration spare;    // left of the tick when that action ended; NEVER unless it is timed and did
    Duration think_in; // below 0: it fell due that long before this tick
} BrainMind;

typedef struct {
    const char *id; // NULL with no target
    Vec3 known_at;
    Duration unseen_for;
} TargetMind;

typedef struct {
    const Skill *running; // or NULL
    Duration elapsed;
    bool landed;
    Vec2 aim; // kept only by a skill that locks it
} SkillMind;

typedef struct {
    uint32_t path; // its key; 0 before the first patrol
    int point;     // that it is heading for
    bool backward, finished;
    Duration wait; // before it sets off
} PatrolMind;

typedef struct {
    bool dead, despawned;
    Duration dead_for;
} DeathMind;

typedef struct {
    Vec3 home;
    Vec2 facing;
    bool has_leash;
    Vec3 leash; // where it stood when it last took a target
    BrainMind brain;
    TargetMind target;
    SkillMind skill;
    Duration *ready_in; // by skill. Below 0: it came ready in the last tick, at -1 at its very end.
    PatrolMind patrol;
    DeathMind death;
    uint64_t draws; // how much chance it has used
} Mind;

// The mind of an agent that has just appeared.
Mind mind_new(Work *work, const Monster *monster, Vec3 home);

// Reads `memory` into a new mind. False if it is damaged, and then the mind is of no use.
bool mind_unpack(Work *work, const Monster *monster, Bytes memory, Mind *mind);

Bytes mind_pack(Work *work, const Monster *monster, const Mind *mind);
