// Status effects, and all that a skill or a shot does to a body on which it lands.
#pragma once

#include <stdbool.h>

enum { MAX_SKILL_EFFECTS = 8 };

typedef struct {
    const char *name;
    const char *target, *source;              // NULL until the effect has landed. `source` may stay NULL.
    double seconds;                           // that are left
    double speed, damage_dealt, damage_taken; // factors
    double hp_per_second;
    bool stun, taunt;
} Effect;

typedef enum { AFFECTS_ENEMIES, AFFECTS_ALLIES, AFFECTS_ALL } Affects;

typedef struct {
    Affects affects;
    int effect_count;
    const Effect *effects;
    double damage, heal;
} Payload;
