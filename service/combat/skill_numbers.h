// Works out the numbers of skills that differ from use to use: those with formulas, and those that depend on
// the agent's speed.
#pragma once

#include "service/combat/skill_state.h"

// Sets `combat`, once the agent has its memory. A running skill gets back the numbers that it began with.
void skills_begin_tick(Agent *agent);

// The slow path of skill_numbers_to_start.
const Skill *skill_numbers_work_out_start(Agent *agent, const Skill *skill);

// Works out the numbers that decide whether the skill can start, and returns the agent's copy.
static inline const Skill *skill_numbers_to_start(Agent *agent, const Skill *skill) {
    return skill->written ? skill_numbers_work_out_start(agent, skill) : skill_of(agent, skill);
}

// Likewise for each skill, so that senses and chases go by this tick's ranges.
static inline void skills_update(Agent *agent) {
    for (int i = 0; i < agent->combat.skill_count; i++)
        skill_numbers_to_start(agent, &agent->monster->skills[i]);
}

// Works out all of the skill's numbers, and returns the agent's copy.
const Skill *skill_numbers_all(Agent *agent, const Skill *skill);

// Works out all of the running skill's numbers, and remembers them until it ends.
const Skill *skill_numbers_begin_use(Agent *agent);
