// A skill's life: ready, windup, active, recover, cooldown.
#pragma once

#include "service/world.h"

// Draws the first cooldowns of an agent that has just appeared.
void skills_begin(Agent *agent);

// Also true while it runs.
bool skill_is_ready(const Agent *agent, const Skill *skill);

bool skill_can_run(const Agent *agent, const Skill *skill);

// Starts the skill, or carries it on, for this tick.
Status skill_run(Agent *agent, const Skill *skill);

// Ends the running skill, which deals nothing more but cools down.
void skill_cut_short(Agent *agent);

// Puts the running skill's name and phase in the decision.
void skill_report(Agent *agent);

// Call once a tick, after the action.
void skills_cool_down(Agent *agent);
