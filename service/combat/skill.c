#include "service/combat/skill.h"

#include "service/combat/aim.h"
#include "service/combat/lead.h"
#include "service/combat/reach.h"
#include "service/motion/turn.h"
#include "service/pick/subject.h"

static Duration *ready_in(const Agent *agent, const Skill *skill) {
    return &agent->memory.ready_in[skill->index];
}

static Duration length_of(const Skill *skill) {
    return skill->windup + skill->active + skill->recover;
}

// `skill` is NULL for none.
static SkillMemory *reset_state(Agent *agent, const Skill *skill) {
    SkillMemory *state = &agent->memory.skill;
    *state = (SkillMemory){state->counters, .running = skill ? &agent->monster->skills[skill->index] : NULL};
    return state;
}

void skills_begin(Agent *agent) {
    for (int i = 0; i < agent->monster->skill_count; i++) {
        const Skill *skill = &agent->monster->skills[i];
        if (skill->most_first_cooldown == 0 && skill->least_first_cooldown == 0)
            continue;
        skill = skill_numbers_all(agent, skill);
        Duration spread = skill->most_first_cooldown - skill->least_first_cooldown;
        *ready_in(agent, skill) = skill->least_first_cooldown +
                                  (spread > 0 ? (Duration)(agent_next_random(agent) * (double)spread) : 0);
    }
}

static bool is_on_self(const Agent *agent) {
    return subject_of(agent).entity == agent->self && !subject_is_target(agent);
}

// A dead body will do only if it was picked as one.
static bool has_subject(const Agent *agent) {
    return subject_is_live(agent) || subject_of(agent).is_corpse;
}

// A chase ends where the target was a tick ago, so the slack is two ticks of the target's movement.
static bool is_walking_out_of_range(const Agent *agent, const Skill *skill) {
    double near_enough = reach_ahead_of_target(agent, skill);
    if (near_enough == INFINITY)
        return false;
    double slack = 2 * vec2_length(subject_velocity(agent)) * agent->world->snapshot->dt;
    return vec2_length(subject_offset(agent)) > max_of(near_enough, subject_touching(agent) + slack);
}

static const char *subject_blocker(const Agent *agent, const Skill *skill) {
    if (!has_subject(agent))
        return subject_is_target(agent) ? "it has no living target" : "its pick is empty, gone or dead";
    if (is_on_self(agent))
        return NULL;
    double distance = subject_distance(agent);
    if (distance > skill->range)
        return REACH_OUT_OF_RANGE;
    if (distance < skill->min_range)
        return REACH_TOO_NEAR;
    if (skill->is_blind)
        return NULL;
    if (subject_of(agent).is_body && !subject_of(agent).is_located)
        return "it has no open line to the target, which it does not see";
    Placement self = world_placement(agent->world, agent->self), target = reach_subject(agent);
    const char *blocker = reach_blocker(agent, skill, &self, &target);
    return blocker || !is_walking_out_of_range(agent, skill)
               ? blocker
               : "the target would walk out of range during the windup";
}

const char *skill_blocker(Agent *agent, const Skill *skill) {
    if (agent->monster->is_npc && skill->is_hostile)
        return "an npc never attacks";
    if (skill_is_running(agent, skill) && !skill_is_aiming(agent))
        return agent->memory.skill.on == agent->picks.on ? NULL : "the skill is running on another pick";
    if (!skill_is_ready(agent, skill))
        return "the skill is cooling down";
    skill = skill_numbers_to_start(agent, skill);
    const char *blocker = subject_blocker(agent, skill);
    return blocker || !skill->type->start_blocker ? blocker : skill->type->start_blocker(agent, skill);
}

void skill_report(Agent *agent) {
    const Skill *skill = skill_running(agent);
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
    if (skill->type->shows_area && agent->memory.skill.has_centre) {
        agent->decision->has_skill_position = true;
        agent->decision->skill_position = agent->memory.skill.centre;
        agent->decision->skill_radius = skill->radius;
    }
}

static bool is_dashing(const SkillMemory *state, const Skill *skill) {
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

static void fix_centre(Agent *agent, Vec3 centre) {
    agent->memory.skill.has_centre = true;
    agent->memory.skill.centre = vec3_quantize(centre);
}

static void report_start(Agent *agent, const Skill *skill) {
    agent_emit(agent, (Event){EVENT_SKILL, .target = subject_of(agent).id, .name = skill->name,
                              .position = agent_position(agent)});
}

// The skill's clock does not start until the agent can be on target by the end of the windup.
static void try_to_begin(Agent *agent, const Skill *skill, Duration leftover) {
    bool has_waited = skill_is_running(agent, skill);
    reset_state(agent, skill)->aiming = AIMING_TO_START;
    skill = skill_numbers_to_start(agent, skill);
    if (skill_waits_to_land(agent, skill) ||
        (!skill->is_blind && !is_on_self(agent) && !reach_is_aimed(agent, skill)))
        return;
    reset_state(agent, skill)->elapsed = has_waited ? 0 : head_start(agent, skill, leftover);
    *ready_in(agent, skill) = 0;
    report_start(agent, skill_numbers_begin_use(agent));
}

static void turn_for_skill(Agent *agent, const Skill *skill, bool starting) {
    const SkillMemory *state = &agent->memory.skill;
    bool locked = state->landed
                      ? is_dashing(state, skill)
                      : !starting && skill->lock > 0 && state->elapsed >= skill->windup - skill->lock;
    if (locked && aim_uses_turret(agent, skill))
        turn_lock_turret(agent, state->aim);
    else if (locked)
        turn_lock(agent, state->aim);
    else if (is_on_self(agent))
        agent->turn.turret_pick = PICK_TARGET;
    else if (!state->landed && !aim_uses_turret(agent, skill))
        turn_aim_at_target(agent);
}

void skill_prepare(Agent *agent, const Skill *skill, Duration leftover) {
    SkillMemory *state = &agent->memory.skill;
    bool starting = !skill_is_running(agent, skill) || !skill_has_begun(agent);
    if (starting)
        try_to_begin(agent, skill, leftover);
    skill = skill_running(agent);
    state->on = agent->picks.on;
    if (skill_has_begun(agent) && skill->type->has_centre && !state->has_centre)
        fix_centre(agent, subject_of(agent).exists ? subject_of(agent).position : agent_position(agent));
    // A head start, or an edit of the windup, must not make a dash skip ground or go back.
    if (skill_has_begun(agent) && skill->type->dash && state->landed != (state->elapsed >= skill->windup))
        state->elapsed = skill->windup;
    turn_for_skill(agent, skill, starting);
}

void skill_land_now(Agent *agent, const Skill *skill) {
    reset_state(agent, skill);
    skill = skill_numbers_begin_use(agent);
    int subject = subject_switch(agent, PICK_SELF);
    fix_centre(agent, agent_position(agent));
    report_start(agent, skill);
    skill->type->land(agent, skill);
    subject_switch(agent, subject);
    reset_state(agent, NULL);
}

bool skill_roots(const Agent *agent) {
    const SkillMemory *state = &agent->memory.skill;
    const Skill *skill = skill_running(agent);
    if (!skill_has_begun(agent))
        return !skill->moving && !aim_uses_turret(agent, skill);
    return !skill->moving || is_dashing(state, skill) ||
           (skill->type->dash && !state->landed && state->elapsed + agent->world->dt >= skill->windup);
}

// A shot whose aim has fallen behind the target waits at the very end of its windup.
static void hold_fire(Agent *agent, const Skill *skill) {
    SkillMemory *state = &agent->memory.skill;
    if (state->aiming == AIMING_TO_FIRE)
        state->elapsed = skill->windup;
    bool is_due = skill->type->waits_for_aim && skill->lock == 0 && !skill->is_blind && !state->landed &&
                  state->elapsed >= skill->windup && has_subject(agent) && !is_on_self(agent);
    bool waits = is_due && !skill->type->is_on_target(agent, skill, aim_of(agent, skill),
                                                      lead_offset(agent, skill), subject_radius(agent));
    state->aiming = waits ? AIMING_TO_FIRE : AIMING_NONE;
    if (waits)
        state->elapsed = skill->windup;
}

static void take_effect(Agent *agent, Duration before) {
    SkillMemory *state = &agent->memory.skill;
    const Skill *skill = skill_running(agent);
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
    const Skill *skill = skill_running(agent);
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
    reset_state(agent, NULL);
    return agent_end_timed_action(agent, active, leftover);
}

void skill_interrupt(Agent *agent) {
    const Skill *skill = skill_running(agent);
    if (!skill)
        return;
    if (skill_has_begun(agent))
        *ready_in(agent, skill) = skill->cooldown;
    reset_state(agent, NULL);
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
