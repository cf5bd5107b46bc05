#include "service/combat/skill_type.h"

extern const SkillType MELEE_SKILL, PROJECTILE_SKILL, RUSH_SKILL, DIRECT_SKILL, AREA_SKILL, SUMMON_SKILL;

const SkillType *const SKILL_TYPES[] = {&MELEE_SKILL, &PROJECTILE_SKILL, &RUSH_SKILL, &DIRECT_SKILL,
                                        &AREA_SKILL,  &SUMMON_SKILL,     NULL};
