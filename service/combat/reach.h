// Whether a skill can hit a body from a position. Starting a skill, `target.reachable` and the end of a chase
// all ask this, and each hit needs the same line of sight when it lands.
#pragma once

#include "service/tick/agent.h"
#include "service/tick/relations.h"

#define REACH_OUT_OF_RANGE "the target is out of the skill's range"
#define REACH_TOO_NEAR "the target is nearer than the skill's min_range"

// Returns the placement of the action's subject, at its last known position.
Placement reach_subject(const Agent *agent);

// The bodies that the skill may affect, for a spatial query.
static inline Stances reach_stances(const Skill *skill) {
    return skill->payload.affects == AFFECTS_ENEMIES  ? ENEMIES | NEUTRALS
           : skill->payload.affects == AFFECTS_ALLIES ? ALLIES
                                                      : EVERYONE;
}

// For a SkillType's `blocker`. The first needs a line of sight, and the second also bodies on one level.
const char *reach_line_blocker(const Agent *agent, const Skill *skill, const Placement *from,
                               const Placement *to);
const char *reach_level_blocker(const Agent *agent, const Skill *skill, const Placement *from,
                                const Placement *to);

// For a SkillType's `max_reach`, where only `range` limits the skill.
double reach_unlimited(const Monster *monster, const Skill *skill, double radius);

// Returns why the skill, once aimed, could not hit a target that kept still, in words for a designer; or
// NULL.
const char *reach_blocker(const Agent *agent, const Skill *skill, const Placement *from,
                          const Placement *target);

// Whether the skill would point near enough to the target to hit, if the skill started on this tick.
bool reach_is_aimed(const Agent *agent, const Skill *skill);

// What the agent's skills are wanted for. Only those that serve the purpose count in the functions below.
typedef enum { FOR_NOTHING, FOR_ATTACK, FOR_SUPPORT } Purpose;

// By the subject: attacks are for an enemy or a neutral, heals and buffs for an ally, and nothing for a
// place.
Purpose reach_purpose(const Agent *agent);

static inline bool reach_serves(const Skill *skill, Purpose purpose) {
    return purpose == FOR_ATTACK ? skill->attacks : purpose == FOR_SUPPORT && skill->supports;
}

// Whether any of the agent's skills could hit, ready or not, once a flyer has come down.
bool reach_any_skill(const Agent *agent, const Placement *from, const Placement *target);

// Returns how near a standing melee swing or `direct` skill must begin, to hit a target that keeps walking
// away. The result is never less than touching distance, and is infinite if the skill's range is enough.
double reach_ahead_of_target(const Agent *agent, const Skill *skill);

// Returns the band of distances in which the agent's skills can hit a body of that radius, in the open.
// `enter` is infinite if the agent has no skill to use.
Span reach_of_skills(const Agent *agent, double radius);
