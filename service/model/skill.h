// A skill in compiled form.
#pragma once

#include "service/base/duration.h"
#include "service/model/effect.h"
#include "service/model/formula.h"

typedef struct SkillType SkillType;
typedef struct WrittenSkill WrittenSkill;

typedef enum { FALLOFF_NONE, FALLOFF_INVERSE } Falloff;

// By Falloff, and then NULL.
extern const char *const FALLOFF_WORDS[];

typedef struct {
    const char *name;
    uint32_t key;
    int index; // in its monster's skills
    const SkillType *type;
    const WrittenSkill *written; // NULL if the skill is the same on every use
    double range, min_range;
    Payload payload;
    Duration windup, lock, active, recover, cooldown;
    Duration least_first_cooldown, most_first_cooldown;
    bool moving, through_walls;
    bool is_blind; // the skill starts on range alone, and a shot leaves along the aim

    bool is_for_self;     // it has no range, so it is used only on its user
    bool is_hostile;      // an npc cannot use it
    bool lands_on_anyone; // whatever `affects` says, it lands on the body that the brain has picked
    bool attacks;         // it is a way to get at an enemy
    bool supports;        // it is a way to help an ally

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

    double radius; // of an area, or of the circle in which summons appear
    const char *monster;
    double limit; // of its summons that are alive at once
} Skill;

// More than a skill and its effects have numbers.
enum { MAX_SKILL_FORMULAS = 96 };

// A skill with the numbers of its effects: all that its formulas can fill.
typedef struct {
    Skill skill;
    Effect effects[MAX_SKILL_EFFECTS];
} SkillNumbers;

// A skill before its defaults are filled in, since a default may depend on a formula.
struct WrittenSkill {
    SkillNumbers numbers;
    Formulas formulas;
    uint32_t formula_hash; // tells whether the values in `memory` are for these formulas
};
