// Whether a skill can hit a body from a position. Starting a skill, `target.reachable` and the end of a chase
// all ask this, and each hit needs the same line of sight when it lands.
#pragma once

#include "service/tick/agent.h"

#define REACH_OUT_OF_RANGE "the target is out of the skill's range"

// Returns the placement of the action's subject, at its last known position.
Placement reach_subject(const Agent *agent);

// For a SkillType's `blocker`. The first needs a line of sight, and the second also bodies on one level.
const char *reach_line_blocker(const Agent *agent, const Skill *skill, const Placement *from,
                               const Placement *to);
const char *reach_level_blocker(const Agent *agent, const Skill *skill, const Placement *from,
                                const Placement *to);

// Returns why the skill, once aimed, could not hit a target that kept still, in words for a designer; or
// NULL.
const char *reach_blocker(const Agent *agent, const Skill *skill, const Placement *from,
                          const Placement *target);

// Whether the skill would point near enough to the target to hit, if the skill started on this tick.
bool reach_is_aimed(const Agent *agent, const Skill *skill);

// Whether any of the agent's skills could hit, ready or not, once a flyer has come down.
bool reach_any_skill(const Agent *agent, const Placement *from, const Placement *target);

// Returns how near a standing melee swing must begin, to hit a target that keeps walking away. The result is
// never less than touching distance, and is infinite if the skill's range is enough.
double reach_ahead_of_target(const Agent *agent, const Skill *skill);

// Returns the band of distances in which the monster's skills can hit a body of that radius, in the open.
// `enter` is infinite if the monster has no skill to use.
Span reach_of_skills(const Monster *monster, double radius);
