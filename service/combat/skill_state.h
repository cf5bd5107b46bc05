// Reads the state of an agent's skills. A Skill of the monster names a skill, and the agent's copy has the
// numbers.
#pragma once

#include "service/combat/skill_type.h"

static inline const Skill *skill_of(const Agent *agent, const Skill *skill) {
    return &agent->combat.skills[skill->index];
}

// Returns the agent's copy, or NULL.
static inline const Skill *skill_running(const Agent *agent) {
    return agent->memory.skill.running ? skill_of(agent, agent->memory.skill.running) : NULL;
}

static inline bool skill_is_running(const Agent *agent, const Skill *skill) {
    return agent->memory.skill.running && agent->memory.skill.running->index == skill->index;
}

// Also true while the skill runs.
static inline bool skill_is_ready(const Agent *agent, const Skill *skill) {
    return skill_is_running(agent, skill) || agent->memory.ready_in[skill->index] <= 0;
}

// Whether the running skill waits for the agent to turn.
static inline bool skill_is_aiming(const Agent *agent) {
    return agent->memory.skill.running && agent->memory.skill.aiming != AIMING_NONE;
}

// False while the running skill waits to start, and if no skill is running.
static inline bool skill_has_begun(const Agent *agent) {
    return agent->memory.skill.running && agent->memory.skill.aiming != AIMING_TO_START;
}

// Returns the pick that the running skill is used on, given its node's `on`.
static inline int skill_pick(const Agent *agent, int on) {
    return agent->memory.skill.kept ? PICK_KEPT : on;
}

// Whether the distance is within the range of any of the agent's attacks, or of any melee attack.
static inline bool skills_have_in_range(const Agent *agent, double distance, bool only_melee) {
    for (int i = 0; i < agent->combat.skill_count; i++) {
        const Skill *skill = &agent->combat.skills[i];
        if (skill->attacks && distance <= skill->range && (skill->type->is_melee || !only_melee))
            return true;
    }
    return false;
}
