#include "service/combat/skill.h"

#include "service/combat/melee.h"
#include "service/motion/walk.h"
#include "service/sense/target.h"

static Duration *ready_in(const Agent *agent, const Skill *skill) {
    return &agent->mind.ready_in[skill - agent->monster->skills];
}

static Duration length_of(const Skill *skill) {
    return skill->windup + skill->active + skill->recover;
}

void skills_begin(Agent *agent) {
    for (int i = 0; i < agent->monster->skill_count; i++) {
        const Skill *skill = &agent->monster->skills[i];
        Duration spread = skill->most_first_cooldown - skill->least_first_cooldown;
        *ready_in(agent, skill) =
            skill->least_first_cooldown + (spread ? (Duration)(agent_draw(agent) * (double)spread) : 0);
    }
}

bool skill_is_ready(const Agent *agent, const Skill *skill) {
    return agent->mind.skill.running == skill || *ready_in(agent, skill) <= 0;
}

bool skill_can_run(const Agent *agent, const Skill *skill) {
    if (agent->monster->is_npc)
        return false;
    return agent->mind.skill.running == skill ||
           (skill_is_ready(agent, skill) && target_is_alive(agent) && target_distance(agent) <= skill->range);
}

void skill_report(Agent *agent) {
    const Skill *skill = agent->mind.skill.running;
    Duration elapsed = agent->mind.skill.elapsed;
    const Duration ends[] = {[PHASE_WINDUP] = skill->windup - skill->lock,
                             [PHASE_LOCKED] = skill->windup,
                             [PHASE_ACTIVE] = skill->windup + skill->active,
                             [PHASE_RECOVER] = length_of(skill)};
    // On the tick that it ends, a skill shows its last phase with no time left.
    Phase phase = PHASE_WINDUP, last = skill->recover > 0 ? PHASE_RECOVER : PHASE_ACTIVE;
    while (phase < last && elapsed >= ends[phase])
        phase++;
    agent->decision->skill = skill->name;
    agent->decision->phase = phase;
    agent->decision->phase_left = greater(duration_seconds(ends[phase] - elapsed), 0);
}

static void aim(Agent *agent, bool starting) {
    SkillMind *state = &agent->mind.skill;
    const Skill *skill = state->running;
    if (state->landed)
        return;
    bool locked = !starting && skill->lock > 0 && state->elapsed >= skill->windup - skill->lock;
    if (locked)
        walk_face(agent, state->aim);
    else if (agent->mind.target.id)
        walk_face(agent, target_offset(agent));
    if (skill->lock > 0 && !locked)
        state->aim = agent->mind.facing;
}

// How long before this tick it would have begun, were ticks endlessly short: when it came ready or when the
// action before it ended, whichever was later. If neither was in the last tick, this is a reaction.
static Duration head_start(const Agent *agent, const Skill *skill) {
    Duration since_ready = -*ready_in(agent, skill) - 1, since_free = agent->spare;
    if (since_ready >= 0 && since_free >= 0)
        return since_ready < since_free ? since_ready : since_free;
    return since_ready >= 0 ? since_ready : since_free >= 0 ? since_free : 0;
}

Status skill_run(Agent *agent, const Skill *skill) {
    SkillMind *state = &agent->mind.skill;
    Duration dt = agent->world->dt;
    bool starting = state->running != skill;
    if (starting) {
        *state = (SkillMind){.running = skill, .elapsed = head_start(agent, skill)};
        *ready_in(agent, skill) = 0;
        agent_emit(agent, (Event){EVENT_SKILL, .target = agent->mind.target.id, .name = skill->name,
                                  .position = agent_position(agent)});
    }
    aim(agent, starting);
    state->elapsed = duration_add(state->elapsed, dt);
    if (!state->landed && state->elapsed >= skill->windup) {
        state->landed = true;
        melee_strike(agent, skill);
    }
    skill_report(agent);
    if (state->elapsed < length_of(skill))
        return STATUS_RUNNING;
    Duration spare = state->elapsed - length_of(skill);
    // Counted from the start of this tick, like every other cooldown until skills_cool_down.
    *ready_in(agent, skill) = duration_add(skill->cooldown, dt - spare);
    *state = (SkillMind){0};
    return agent_end_timed_action(agent, spare);
}

void skill_cut_short(Agent *agent) {
    const Skill *skill = agent->mind.skill.running;
    *ready_in(agent, skill) = skill->cooldown;
    agent->mind.skill = (SkillMind){0};
}

void skills_cool_down(Agent *agent) {
    for (int i = 0; i < agent->monster->skill_count; i++) {
        Duration *left = &agent->mind.ready_in[i];
        if (*left > agent->world->dt)
            *left -= agent->world->dt;
        else
            *left = *left > 0 ? *left - agent->world->dt - 1 : 0;
    }
}
