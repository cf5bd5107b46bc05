// Aiming a shot ahead of a subject that moves.
#pragma once

#include "service/tick/agent.h"

// Returns how far ahead of the subject's last known position the skill aims, on the ground. The skill must
// have a `lead`.
Vec2 lead_shift(const Agent *agent, const Skill *skill);

// Returns the vector on the ground to where the skill aims. `skill` may be NULL.
Vec2 lead_offset(const Agent *agent, const Skill *skill);

// Returns the skill that a turret aims for: the running skill, or else the first with a `lead`; or NULL.
const Skill *lead_skill_of_turret(const Agent *agent);
