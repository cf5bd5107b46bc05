#include "service/combat/skill.h"

#include "service/combat/aim.h"
#include "service/combat/reach.h"
#include "service/motion/turn.h"
#include "service/pick/subject.h"

static Duration *ready_in(const Agent *agent, const Skill *skill) {
    return &agent->memory.ready_in[skill - agent->monster->skills];
}

static Duration length_of(const Skill *skill) {
    return skill->windup + skill->active + skill->recover;
}

void skills_begin_tick(Agent *agent) {
    agent->combat.skills = agent->monster->skills;
}

void skills_begin(Agent *agent) {
    for (int i = 0; i < agent->monster->skill_count; i++) {
        const Skill *skill = &agent->monster->skills[i];
        Duration spread = skill->most_first_cooldown - skill->least_first_cooldown;
        *ready_in(agent, skill) = skill->least_first_cooldown +
                                  (spread ? (Duration)(agent_next_random(agent) * (double)spread) : 0);
    }
}

bool skill_is_ready(const Agent *agent, const Skill *skill) {
    return agent->memory.skill.running == skill || *ready_in(agent, skill) <= 0;
}

bool skill_is_aiming(const Agent *agent) {
    return agent->memory.skill.running && agent->memory.skill.aiming != AIMING_NONE;
}

bool skill_has_begun(const Agent *agent) {
    return agent->memory.skill.running && agent->memory.skill.aiming != AIMING_TO_START;
}

// A chase ends where the target was a tick ago, so the slack is two ticks of the target's movement.
static bool is_walking_out_of_range(const Agent *agent, const Skill *skill) {
    double near_enough = reach_ahead_of_target(agent, skill);
    if (near_enough == INFINITY)
        return false;
    double slack = 2 * vec2_length(subject_velocity(agent)) * agent->world->snapshot->dt;
    return vec2_length(subject_offset(agent)) > max_of(near_enough, subject_touching(agent) + slack);
}

const char *skill_blocker(const Agent *agent, const Skill *skill) {
    if (agent->monster->is_npc)
        return "an npc never attacks";
    if (agent->memory.skill.running == skill && !skill_is_aiming(agent))
        return NULL;
    if (!skill_is_ready(agent, skill))
        return "the skill is cooling down";
    if (!subject_is_live(agent))
        return "it has no living target";
    if (subject_distance(agent) > skill->range)
        return REACH_OUT_OF_RANGE;
    if (skill->is_blind)
        return NULL;
    if (!subject_of(agent).is_located)
        return "it has no open line to the target, which it does not see";
    Placement self = world_placement(agent->world, agent->self), target = reach_subject(agent);
    const char *blocker = reach_blocker(agent, skill, &self, &target);
    return blocker || !is_walking_out_of_range(agent, skill)
               ? blocker
               : "the target would walk out of range during the windup";
}

void skill_report(Agent *agent) {
    const Skill *skill = agent->memory.skill.running;
    Duration elapsed = agent->memory.skill.elapsed;
    const Duration ends[] = {[PHASE_WINDUP] = skill->windup - skill->lock,
                             [PHASE_LOCKED] = skill->windup,
                             [PHASE_ACTIVE] = skill->windup + skill->active,
                             [PHASE_RECOVER] = length_of(skill)};
    // On the tick that it ends, a skill shows its last phase with no time left.
    Phase phase = PHASE_WINDUP, last = skill->recover > 0 ? PHASE_RECOVER : PHASE_ACTIVE;
    while (phase < last && !skill_is_aiming(agent) && elapsed >= ends[phase])
        phase++;
    agent->decision->skill = skill->name;
    agent->decision->phase = phase;
    agent->decision->phase_left = max_of(duration_seconds(ends[phase] - elapsed), 0);
}

static bool is_dashing(const SkillMemory *state) {
    const Skill *skill = state->running;
    return skill->type->dash && state->landed && state->elapsed < skill->windup + skill->run;
}

// Returns how long before this tick the skill would have begun, if ticks were infinitely short: when it came
// ready, or when the previous action ended, whichever was later. If neither was in the last tick, there is no
// head start.
static Duration head_start(const Agent *agent, const Skill *skill, Duration since_free) {
    Duration left = *ready_in(agent, skill);
    return zero_if_never(since_later(since_free, left < 0 ? -left - 1 : NEVER));
}

bool skill_waits_to_land(const Agent *agent, const Skill *skill) {
    return agent->motion.is_held && (!skill->moving || skill->type->dash);
}

// The skill's clock does not start until the agent can be on target by the end of the windup.
static void try_to_begin(Agent *agent, const Skill *skill, Duration leftover) {
    bool has_waited = agent->memory.skill.running == skill;
    agent->memory.skill = (SkillMemory){.running = skill, .aiming = AIMING_TO_START};
    if (skill_waits_to_land(agent, skill) || (!skill->is_blind && !reach_is_aimed(agent, skill)))
        return;
    agent->memory.skill =
        (SkillMemory){.running = skill, .elapsed = has_waited ? 0 : head_start(agent, skill, leftover)};
    *ready_in(agent, skill) = 0;
    agent_emit(agent, (Event){EVENT_SKILL, .target = subject_of(agent).id, .name = skill->name,
                              .position = agent_position(agent)});
}

void skill_prepare(Agent *agent, const Skill *skill, Duration leftover) {
    SkillMemory *state = &agent->memory.skill;
    bool starting = state->running != skill || !skill_has_begun(agent);
    if (starting)
        try_to_begin(agent, skill, leftover);
    if (!skill_has_begun(agent)) {
        if (!aim_uses_turret(agent, skill))
            turn_aim_at_target(agent);
        return;
    }
    // A head start, or an edit of the windup, must not make a dash skip ground or go back.
    if (skill->type->dash && state->landed != (state->elapsed >= skill->windup))
        state->elapsed = skill->windup;
    bool locked = state->landed
                      ? is_dashing(state)
                      : !starting && skill->lock > 0 && state->elapsed >= skill->windup - skill->lock;
    if (locked && aim_uses_turret(agent, skill))
        turn_lock_turret(agent, state->aim);
    else if (locked)
        turn_lock(agent, state->aim);
    else if (!state->landed && !aim_uses_turret(agent, skill))
        turn_aim_at_target(agent);
}

bool skill_roots(const Agent *agent) {
    const SkillMemory *state = &agent->memory.skill;
    const Skill *skill = state->running;
    if (!skill_has_begun(agent))
        return !skill->moving && !aim_uses_turret(agent, skill);
    return !skill->moving || is_dashing(state) ||
           (skill->type->dash && !state->landed && state->elapsed + agent->world->dt >= skill->windup);
}

// A shot whose aim has fallen behind the target waits at the very end of its windup.
static void hold_fire(Agent *agent, const Skill *skill) {
    SkillMemory *state = &agent->memory.skill;
    if (state->aiming == AIMING_TO_FIRE)
        state->elapsed = skill->windup;
    bool is_due = skill->type->waits_for_aim && skill->lock == 0 && !skill->is_blind && !state->landed &&
                  state->elapsed >= skill->windup && subject_is_live(agent);
    bool waits = is_due && !skill->type->is_on_target(agent, skill, aim_of(agent, skill),
                                                      subject_offset(agent), subject_radius(agent));
    state->aiming = waits ? AIMING_TO_FIRE : AIMING_NONE;
    if (waits)
        state->elapsed = skill->windup;
}

static void take_effect(Agent *agent, Duration before) {
    SkillMemory *state = &agent->memory.skill;
    const Skill *skill = state->running;
    bool lands = !state->landed && state->elapsed >= skill->windup;
    state->landed |= lands;
    if (lands && skill->type->land)
        skill->type->land(agent, skill);
    if (!skill->type->dash || !state->landed || (!lands && before >= skill->windup + skill->run))
        return;
    Duration from = lands ? 0 : before - skill->windup, active_end = skill->windup + skill->active;
    if (!skill->type->dash(agent, skill, from, state->elapsed - skill->windup) && state->elapsed < active_end)
        state->elapsed = active_end;
}

Status skill_run(Agent *agent, ActiveNode *active) {
    SkillMemory *state = &agent->memory.skill;
    const Skill *skill = state->running;
    Duration dt = agent->world->dt, before = state->elapsed;
    if (!skill_has_begun(agent))
        return STATUS_RUNNING;
    if (!state->landed && (skill->lock > 0 || skill->type->dash))
        state->aim = aim_of(agent, skill);
    state->elapsed = duration_add(before, dt);
    hold_fire(agent, skill);
    if (!skill_is_aiming(agent))
        take_effect(agent, before);
    skill_report(agent);
    if (skill_is_aiming(agent) || state->elapsed < length_of(skill))
        return STATUS_RUNNING;
    Duration leftover = state->elapsed - length_of(skill);
    // The cooldown counts from the start of this tick, since skills_cool_down has yet to run.
    *ready_in(agent, skill) = duration_add(skill->cooldown, dt - leftover);
    *state = (SkillMemory){0};
    return agent_end_timed_action(agent, active, leftover);
}

void skill_interrupt(Agent *agent) {
    const Skill *skill = agent->memory.skill.running;
    if (skill_has_begun(agent))
        *ready_in(agent, skill) = skill->cooldown;
    agent->memory.skill = (SkillMemory){0};
}

void skills_cool_down(Agent *agent) {
    for (int i = 0; i < agent->monster->skill_count; i++) {
        Duration *left = &agent->memory.ready_in[i];
        if (*left > agent->world->dt)
            *left -= agent->world->dt;
        else
            *left = *left > 0 ? *left - agent->world->dt - 1 : 0;
    }
}
