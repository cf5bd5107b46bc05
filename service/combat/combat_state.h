// Combat's part of an agent.
#pragma once

#include "service/model/monster.h"

enum { MAX_TOUCHED = 128 };

// A skill waits while the agent turns: before the skill starts, and for a shot again after the windup.
typedef enum { AIMING_NONE, AIMING_TO_START, AIMING_TO_FIRE } Aiming;

// Counters that outlive a death.
typedef struct {
    uint64_t uses;    // of skills that have formulas. They draw their random numbers by it.
    uint32_t summons; // the last number that a summon's id was given
} SkillCounters;

typedef struct {
    SkillCounters counters;
    const Skill *running; // one of the monster's, or NULL
    int on;               // the pick that it is used on
    struct OwnPick *kept; // what PICK_KEPT stands for, if `on` is that; else NULL
    Duration elapsed;
    bool landed; // the windup is over, and the skill has taken effect
    Aiming aiming;
    Vec2 aim;        // only for a skill that locks its aim
    KeyList touched; // the bodies that a rush has already hit
    bool has_centre;
    Vec3 centre; // of an area
    // What the formulas gave when this use began, and a hash of those formulas.
    double *values;
    int value_count;
    uint32_t formula_hash;
    bool has_speed;
    double speed; // the agent's when a rush began, unless that was its monster's plain speed
} SkillMemory;

typedef struct {
    bool dead, despawned;
    Duration dead_for;
} DeathMemory;

// The part that lasts one tick.
typedef struct {
    const Skill *skills; // read them here, never from the monster
    Skill *own_skills;   // the same, once they differ from the monster's; else NULL
    int skill_count;
} CombatState;
