// Works out the numbers of skills that differ from use to use: those with formulas, and those that depend on
// the agent's speed.
#pragma once

#include "service/combat/skill_state.h"

// Sets `combat`, once the agent has its memory. A running skill gets back the numbers that it began with.
void skills_begin_tick(Agent *agent);

// Works out the numbers that decide whether each skill can start.
void skills_update(Agent *agent);

// Likewise for one skill. Returns the agent's copy.
const Skill *skill_numbers_to_start(Agent *agent, const Skill *skill);

// Works out all of the skill's numbers, and returns the agent's copy.
const Skill *skill_numbers_all(Agent *agent, const Skill *skill);

// Works out all of the running skill's numbers, and remembers them until it ends.
const Skill *skill_numbers_begin_use(Agent *agent);
