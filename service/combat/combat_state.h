// Combat's part of an agent.
#pragma once

#include "service/model/monster.h"

enum { MAX_TOUCHED = 128 };

// A skill waits while the agent turns: before the skill starts, and for a shot again after the windup.
typedef enum { AIMING_NONE, AIMING_TO_START, AIMING_TO_FIRE } Aiming;

typedef struct {
    const Skill *running; // or NULL
    Duration elapsed;
    bool landed; // the windup is over, and the skill has taken effect
    Aiming aiming;
    Vec2 aim;        // only for a skill that locks its aim
    KeyList touched; // the enemies that a rush has already hit
} SkillMemory;

typedef struct {
    bool dead, despawned;
    Duration dead_for;
} DeathMemory;

// The part that lasts one tick.
typedef struct {
    const Skill *skills; // read them here, never from the monster
} CombatState;
