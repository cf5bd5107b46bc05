// The phases that every type of skill goes through: ready, windup, active, recover and cooldown.
#pragma once

#include "service/combat/skill_numbers.h"

// Draws the first cooldowns of an agent that has just appeared.
void skills_begin(Agent *agent);

// Whether the skill cannot begin yet, since it would root or move an agent that is in the air or on a link.
bool skill_waits_to_land(const Agent *agent, const Skill *skill);

// Returns why the agent cannot start or take over the skill, in words for a designer; NULL if it can.
const char *skill_blocker(Agent *agent, const Skill *skill);

// Starts the skill, unless it is running or not yet aimed, and sets this tick's facing mode. `leftover` is
// the time that the previous action left of the last tick, or NEVER.
void skill_prepare(Agent *agent, const Skill *skill, Duration leftover);

// Whether the running skill keeps other actions from moving the agent on this tick.
bool skill_roots(const Agent *agent);

// Advances the running skill. Call after the agent has moved and turned.
Status skill_run(Agent *agent, ActiveNode *active);

// Ends the running skill, if any. The skill deals no more damage, but its cooldown starts.
void skill_interrupt(Agent *agent);

// Lands the skill at once, where the agent stands. It replaces any running skill.
void skill_land_now(Agent *agent, const Skill *skill);

// Puts the running skill's name and phase in the decision.
void skill_report(Agent *agent);

// Call once a tick, after the action.
void skills_cool_down(Agent *agent);
