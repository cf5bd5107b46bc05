// A skill in compiled form.
#pragma once

#include "service/base/duration.h"
#include "service/model/effect.h"

typedef struct SkillType SkillType;

typedef enum { FALLOFF_NONE, FALLOFF_INVERSE } Falloff;

// By Falloff, and then NULL.
extern const char *const FALLOFF_WORDS[];

typedef struct {
    const char *name;
    uint32_t key;
    const SkillType *type;
    double range, min_range;
    Payload payload;
    Duration windup, lock, active, recover, cooldown;
    Duration least_first_cooldown, most_first_cooldown;
    bool moving, through_walls;
    bool is_blind; // the skill starts on range alone, and a shot leaves along the aim

    double arc;
    bool has_box;
    double box_ahead, box_half;

    double speed, muzzle, life, splash, aim_within;
    Falloff falloff;
    double lead, spread;
    double count; // of the shots in a volley, or of the agents that are summoned
    bool lobs;

    double speed_factor, distance;
    Duration run; // the first part of `active`, in which a rush covers its distance
} Skill;
