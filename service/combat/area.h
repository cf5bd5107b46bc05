// The skill type `area`: lands on every body round where its subject stood when the windup began.
#pragma once

#include "service/tick/agent.h"

// Delivers the running skill's payload to the bodies within its radius of its centre.
void area_land(Agent *agent, const Skill *skill);

// For a SkillType's `is_on_target`.
bool area_is_on_target(const Agent *agent, const Skill *skill, Vec2 direction, Vec2 offset, double radius);
