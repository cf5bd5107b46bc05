// Status effects, and all that a skill or a shot does to a body on which it lands.
#pragma once

#include <stdbool.h>

// In one payload, on one body, and in one tick.
enum { MAX_SKILL_EFFECTS = 8, MAX_BODY_EFFECTS = 32 };

#define MAX_EFFECT_FACTOR 1000

typedef struct {
    const char *name;
    const char *target, *source;              // NULL until the effect has landed. `source` may stay NULL.
    double seconds;                           // that are left
    double speed, damage_dealt, damage_taken; // factors
    double hp_per_second;                     // heals if positive
    bool stun, taunt;
} Effect;

typedef enum { AFFECTS_ENEMIES, AFFECTS_ALLIES, AFFECTS_ALL } Affects;

typedef struct {
    Affects affects;
    int effect_count;
    const Effect *effects;
    double damage, heal;
} Payload;
