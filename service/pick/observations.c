#include "service/pick/observations.h"

#include "service/base/angle.h"
#include "service/base/hash.h"
#include "service/combat/effects.h"
#include "service/pick/peer_state.h"
#include "service/pick/subject.h"
#include "service/sense/contacts.h"

enum { MAX_OBSERVATION_KEY = (1 << 28) - 1 };

// An agent remembers only values that are not 0. So a facing is observed as its angle plus this.
enum { FACING_BIAS = 360 };

// A body's HP and facing are observed as terms of their own, whose keys no name has.
static const Term HP = {OP_PICK_FACT, .key = 0}, MAX_HP = {OP_PICK_FACT, .key = 1},
                  FACING = {OP_OFF_FACING, .key = 0};

static bool has_tag(const char *const *tags, int count, uint64_t key) {
    for (int i = 0; i < count; i++)
        if (hash_wide_key(tags[i]) == key)
            return true;
    return false;
}

static bool is_tagged(World *world, const Subject *subject, uint64_t key) {
    const Entity *entity = subject->entity;
    const Monster *monster = entity ? entity->monster : NULL;
    work_spend(world->work, 8);
    if (subject->object)
        return has_tag(subject->object->tags, subject->object->tag_count, key);
    return entity && (has_tag(entity->body->tags, entity->body->tag_count, key) ||
                      (monster && has_tag(monster->tags, monster->tag_count, key)));
}

// The last of a name wins. Returns NULL if there is no such variable.
static const Variable *find_variable(Work *work, const Variable *variables, int count, uint64_t key) {
    work_spend(work, count);
    while (count-- > 0)
        if (hash_wide_key(variables[count].name) == key)
            return &variables[count];
    return NULL;
}

static double value_among(const KeyedValues *values, uint64_t key) {
    for (int i = 0; i < values->count; i++)
        if (values->items[i].key == key)
            return values->items[i].value;
    return 0;
}

static double variable_of(const Agent *agent, const Subject *subject, uint64_t key) {
    World *world = agent->world;
    const Entity *entity = subject->entity;
    const Object *object = subject->object;
    if (entity && entity == agent->self)
        return value_among(&agent->memory.variables, key);
    const Variable *posted =
        object   ? find_variable(world->work, object->variables, object->variable_count, key)
        : entity ? find_variable(world->work, entity->body->variables, entity->body->variable_count, key)
                 : NULL;
    return posted                      ? posted->value
           : entity && entity->monster ? value_among(&peer_state(world, entity)->variables, key)
                                       : 0;
}

static Vec2 true_facing(const Agent *agent, const Subject *subject) {
    const Entity *entity = subject->entity;
    if (entity == agent->self)
        return agent->turn.posted_facing;
    Vec3 posted = subject->object ? subject->object->facing : entity ? entity->body->facing : (Vec3){0, 0, 0};
    Vec2 facing = vec2_unit_or(agent_ground_of(agent, posted), (Vec2){0, 0});
    return vec2_equal(facing, (Vec2){0, 0}) && entity && entity->monster
               ? peer_state(agent->world, entity)->facing
               : facing;
}

// A target posted without `max_hp` gets the default, or its current HP if that is more.
static double true_health(const Entity *entity, bool wants_most) {
    double hp = entity->hp == UNKNOWN_HP ? DEFAULT_MAX_HP : max_of(entity->hp, 0);
    return !wants_most ? hp : entity->max_hp > 0 ? entity->max_hp : max_of(hp, DEFAULT_MAX_HP);
}

static double true_value(const Agent *agent, const Subject *subject, const Term *term) {
    switch (term->op) {
    case OP_TAGGED: return is_tagged(agent->world, subject, term->key);
    case OP_HAS: return subject->entity && effects_has(agent->world, subject->entity, term->key);
    case OP_PICK_VARIABLE: return variable_of(agent, subject, term->key);
    case OP_PICK_FACT: return subject->entity ? true_health(subject->entity, term == &MAX_HP) : 0;
    default: break;
    }
    Vec2 facing = true_facing(agent, subject);
    return vec2_equal(facing, (Vec2){0, 0}) ? 0 : FACING_BIAS + rint(angle_between((Vec2){1, 0}, facing));
}

// The key is in `memory`, so it must not depend on the numbers of operators.
static uint64_t key_of(const Agent *agent, const Subject *subject, const Term *term) {
    uint64_t kind = term->op == OP_TAGGED          ? 1
                    : term->op == OP_HAS           ? 2
                    : term->op == OP_PICK_VARIABLE ? 3
                    : term->op == OP_PICK_FACT     ? 4
                                                   : 5;
    int pick = agent->picks.on;
    uint64_t body = pick >= FIRST_OWN_PICK ? subject_own_pick(agent, pick)->key : subject_key(subject);
    return hash_number(body, term->key * 8 + kind) % MAX_OBSERVATION_KEY;
}

double observations_read(const Agent *agent, const Term *term) {
    Subject subject = subject_of(agent);
    if (!subject.exists)
        return 0;
    return subject.is_located ? true_value(agent, &subject, term)
                              : value_among(&agent->memory.picks.observed, key_of(agent, &subject, term));
}

// The target's HP has a field of its own. A body that was never seen is taken to be unhurt.
static double health(const Agent *agent, const Term *term) {
    const TargetMemory *target = &agent->memory.target;
    Subject subject = subject_of(agent);
    if (!subject.is_live || !subject.is_body)
        return 0;
    if (subject_is_target(agent) || (!subject.is_located && subject.entity &&
                                     subject.entity == agent->sense.target && target->max_hp > 0))
        return term == &HP ? target->hp : target->max_hp;
    double observed = observations_read(agent, term);
    return observed > 0 ? observed : DEFAULT_MAX_HP;
}

double observations_hp(const Agent *agent) {
    return health(agent, &HP);
}

double observations_hp_ratio(const Agent *agent) {
    double ratio = health(agent, &HP) / health(agent, &MAX_HP);
    return isfinite(ratio) ? ratio : 0;
}

Vec2 subject_facing(const Agent *agent) {
    Subject subject = subject_of(agent);
    if (subject.is_located)
        return true_facing(agent, &subject);
    double angle = observations_read(agent, &FACING);
    return angle > 0 && angle < 2 * FACING_BIAS ? angle_rotate((Vec2){1, 0}, angle - FACING_BIAS)
                                                : (Vec2){0, 0};
}

static void note(Agent *agent, const Term *term, KeyedValues *noted) {
    Subject subject = subject_of(agent);
    uint64_t key = key_of(agent, &subject, term);
    double value = observations_read(agent, term);
    work_spend(agent->world->work, noted->count);
    if (value != 0 && value_among(noted, key) == 0)
        PUSH(agent->world->work, noted, (KeyedValue){key, .value = value});
}

void observations_note(Agent *agent) {
    KeyedValues noted = {0};
    for (int i = 0; i < agent->monster->observed_count; i++) {
        const Term *term = &agent->monster->observed[i];
        int before = subject_switch(agent, term->left);
        Subject subject = subject_of(agent);
        // A living ally is always sensed.
        if (subject.exists && subject.is_body &&
            !(subject.entity && subject.is_live && contacts_stance(agent, subject.entity) == STANCE_ALLY &&
              !subject_is_target(agent))) {
            note(agent, term->op == OP_PICK_FACT ? &HP : term->op == OP_OFF_FACING ? &FACING : term, &noted);
            if (term->op == OP_PICK_FACT)
                note(agent, &MAX_HP, &noted);
        }
        subject_switch(agent, before);
    }
    agent->memory.picks.observed = noted;
}
