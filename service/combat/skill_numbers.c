#include "service/combat/skill_numbers.h"

#include "service/base/hash.h"
#include "service/brain/evaluate.h"
#include "service/brain/formulas.h"
#include "service/combat/skill_type.h"
#include "service/pick/subject.h"

static bool is_needed_to_start(const Formula *formula) {
    switch (formula->offset) {
    case offsetof(Skill, payload.damage):
    case offsetof(Skill, payload.heal):
    case offsetof(Skill, active):
    case offsetof(Skill, recover):
    case offsetof(Skill, cooldown):
    case offsetof(Skill, least_first_cooldown):
    case offsetof(Skill, most_first_cooldown):
    case offsetof(Skill, count):
    case offsetof(Skill, spread):
    case offsetof(Skill, radius): return false;
    default: return formula->offset < offsetof(SkillNumbers, effects);
    }
}

// Random numbers are drawn by the count of uses, so a random range stays the same until a skill is used.
static double value_of(Agent *agent, const Formula *formula) {
    uint64_t draws = agent->memory.draws;
    int subject = subject_switch(agent, PICK_TARGET);
    agent->memory.draws = hash_number(agent->memory.skill.counters.uses, 0);
    double value = expression_value(agent, formula->expression, 0);
    agent->memory.draws = draws;
    subject_switch(agent, subject);
    return clamp(value, formula->min, formula->max);
}

// Makes the skill the agent's copy.
static const Skill *adopt(Agent *agent, Skill skill, const Stats *stats) {
    CombatState *combat = &agent->combat;
    Work *work = agent->world->work;
    if (!combat->own_skills)
        combat->skills = combat->own_skills =
            work_copy_to(work, &work->arena, combat->skills, (size_t)combat->skill_count * sizeof(Skill));
    skill.lock = skill.lock < skill.windup ? skill.lock : skill.windup;
    skill.type->fill_defaults(&skill, stats);
    combat->own_skills[skill.index] = skill;
    return &combat->own_skills[skill.index];
}

static const Skill *adopt_values(Agent *agent, const WrittenSkill *written, const double *values,
                                 const Stats *stats) {
    SkillNumbers *numbers = NEW(agent->world->work, SkillNumbers, 1);
    *numbers = written->numbers;
    numbers->skill.payload.effects = numbers->effects;
    for (int i = 0; i < written->formulas.count; i++)
        formula_store(&written->formulas.items[i], values[i], numbers);
    return adopt(agent, numbers->skill, stats);
}

static double *all_values(Agent *agent, Formulas formulas) {
    double *values = NEW(agent->world->work, double, formulas.count);
    for (int i = 0; i < formulas.count; i++)
        values[i] = value_of(agent, &formulas.items[i]);
    return values;
}

static bool has_other_speed(const Agent *agent, const Skill *skill) {
    return skill->type->dash && agent->stats->speed != agent->monster->base_stats.speed;
}

static bool varies(const Agent *agent, const Skill *skill) {
    return skill->written &&
           (skill->written->formulas.count > 0 || has_other_speed(agent, skill) || agent->combat.own_skills);
}

// Most formulas are of damage or cooldowns. Agents then share their monster's skills between uses.
static bool varies_at_start(const Agent *agent, const Skill *skill) {
    Formulas formulas = skill->written->formulas;
    for (int i = 0; i < formulas.count; i++)
        if (is_needed_to_start(&formulas.items[i]))
            return true;
    return skill->type->dash && varies(agent, skill);
}

// False once an edit has changed the running skill's formulas.
static bool are_values_valid(const SkillMemory *state) {
    const WrittenSkill *written = state->running->written;
    return state->value_count == written->formulas.count &&
           (state->value_count == 0 || state->formula_hash == written->formula_hash);
}

static const Skill *restore(Agent *agent) {
    const SkillMemory *state = &agent->memory.skill;
    Stats stats = agent->monster->base_stats;
    stats.speed = state->has_speed ? state->speed : stats.speed;
    return adopt_values(agent, state->running->written, state->values, &stats);
}

static const Skill *remember_values(Agent *agent) {
    SkillMemory *state = &agent->memory.skill;
    const WrittenSkill *written = state->running->written;
    state->values = all_values(agent, written->formulas);
    state->value_count = written->formulas.count;
    state->formula_hash = written->formula_hash;
    return restore(agent);
}

void skills_begin_tick(Agent *agent) {
    const SkillMemory *state = &agent->memory.skill;
    agent->combat = (CombatState){agent->monster->skills, .skill_count = agent->monster->skill_count};
    if (skill_has_begun(agent) && state->running->written && (state->value_count > 0 || state->has_speed) &&
        are_values_valid(state))
        restore(agent);
}

const Skill *skill_numbers_work_out_start(Agent *agent, const Skill *skill) {
    if (skill_is_running(agent, skill) && skill_has_begun(agent))
        return are_values_valid(&agent->memory.skill) ? skill_of(agent, skill) : remember_values(agent);
    if (!varies_at_start(agent, skill))
        return skill_of(agent, skill);
    Formulas formulas = skill->written->formulas;
    Skill copy = skill->written->numbers.skill;
    work_spend(agent->world->work, 2 + formulas.count);
    for (int i = 0; i < formulas.count; i++)
        if (is_needed_to_start(&formulas.items[i]))
            formula_store(&formulas.items[i], value_of(agent, &formulas.items[i]), &copy);
    return adopt(agent, copy, agent->stats);
}

const Skill *skill_numbers_all(Agent *agent, const Skill *skill) {
    return varies(agent, skill) ? adopt_values(agent, skill->written,
                                               all_values(agent, skill->written->formulas), agent->stats)
                                : skill_of(agent, skill);
}

const Skill *skill_numbers_begin_use(Agent *agent) {
    SkillMemory *state = &agent->memory.skill;
    if (!varies(agent, state->running))
        return skill_running(agent);
    state->has_speed = has_other_speed(agent, state->running);
    state->speed = agent->stats->speed;
    const Skill *skill = remember_values(agent);
    state->counters.uses += state->value_count > 0;
    return skill;
}
