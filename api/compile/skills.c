#include "api/compile/skills.h"

#include "api/compile/formulas.h"
#include "api/wire/enum_words.h"
#include "api/wire/snapshot_fields.h"
#include "service/base/hash.h"
#include "service/combat/skill_type.h"

enum { MAX_SKILL_TYPES = 16, MAX_SKILL_FIELDS = 64 };

typedef struct {
    SkillNumbers numbers; // first, so that offsets in Skill are offsets in the form
    int type;             // an index of SKILL_TYPES
    int affects;          // or NONE
    json_t *effects;
} SkillForm;

// How to read a skill: the fields that all types share, its own type's parameters, and then the other types'.
typedef struct {
    const char *type_names[MAX_SKILL_TYPES + 1];
    Field fields[MAX_SKILL_FIELDS + 1];
    int field_count;
    SkillForm initial;
} SkillSchema;

_Static_assert(sizeof(Falloff) == sizeof(int), "words are read as ints");

static const Field FIRST_COOLDOWN_FIELDS[] = {
    FIELD("min", FIELD_SECONDS, offsetof(Skill, least_first_cooldown), 0),
    FIELD("max", FIELD_SECONDS, offsetof(Skill, most_first_cooldown), REQUIRED),
    {0},
};

static const Field BOX_FIELDS[] = {
    NUMBER_FIELD("ahead", offsetof(Skill, box_ahead), -MAX_COORDINATE, MAX_COORDINATE, 0),
    NUMBER_FIELD("half", offsetof(Skill, box_half), 0, MAX_COORDINATE, REQUIRED | EXCLUSIVE_MIN),
    {0},
};

static const Field SKILL_FIELDS[] = {
    NAME_FIELD("name", offsetof(Skill, name), REQUIRED),
    WORD_FIELD("type", offsetof(SkillForm, type), NULL, REQUIRED),
    NUMBER_FIELD("range", offsetof(Skill, range), 0, MAX_AMOUNT, REQUIRED),
    NUMBER_FIELD("min_range", offsetof(Skill, min_range), 0, MAX_AMOUNT, 0),
    WORD_FIELD("affects", offsetof(SkillForm, affects), AFFECTS_WORDS, 0),
    NUMBER_FIELD("damage", offsetof(Skill, payload.damage), 0, MAX_AMOUNT, 0),
    NUMBER_FIELD("heal", offsetof(Skill, payload.heal), 0, MAX_AMOUNT, 0),
    FIELD("effects", FIELD_LIST, offsetof(SkillForm, effects), 0),
    FIELD("windup", FIELD_SECONDS, offsetof(Skill, windup), 0),
    FIELD("lock", FIELD_SECONDS, offsetof(Skill, lock), 0),
    FIELD("active", FIELD_SECONDS, offsetof(Skill, active), 0),
    FIELD("recover", FIELD_SECONDS, offsetof(Skill, recover), 0),
    FIELD("cooldown", FIELD_SECONDS, offsetof(Skill, cooldown), 0),
    GROUP_FIELD("first_cooldown", FIRST_COOLDOWN_FIELDS),
    GROUP_FIELD("box", BOX_FIELDS),
    FIELD("moving", FIELD_BOOL, offsetof(Skill, moving), 0),
    FIELD("through_walls", FIELD_BOOL, offsetof(Skill, through_walls), 0),
    FIELD("blind", FIELD_BOOL, offsetof(Skill, is_blind), 0),
    {0},
};

static Field *row_of(SkillSchema *schema, const char *name) {
    return &schema->fields[reader_find_field(schema->fields, name) - schema->fields];
}

static bool is_number(const SkillParameter *parameter) {
    return !parameter->words && (parameter->kind == SKILL_NUMBER || parameter->kind == SKILL_COUNT);
}

static Field field_of(const SkillParameter *parameter, bool is_own) {
    if (parameter->words)
        return (Field)WORD_FIELD(parameter->name, parameter->offset, parameter->words, 0);
    if (parameter->kind == SKILL_FLAG)
        return (Field)FIELD(parameter->name, FIELD_BOOL, parameter->offset, 0);
    if (parameter->kind == SKILL_ID)
        return (Field)NAME_FIELD(parameter->name, parameter->offset, is_own ? REQUIRED : 0);
    return (Field)NUMBER_FIELD(parameter->name, parameter->offset, 0, parameter->most,
                               parameter->kind == SKILL_COUNT ? INTEGER : 0);
}

static void add_parameters(SkillSchema *schema, const SkillType *type, bool is_own) {
    for (const SkillParameter *parameter = type->parameters; parameter->name; parameter++) {
        // An object, such as "box", has its row above, and types may share a parameter.
        if (!reader_find_field(schema->fields, parameter->name))
            schema->fields[schema->field_count++] = field_of(parameter, is_own);
        if (is_own && is_number(parameter))
            *(double *)((char *)&schema->initial + parameter->offset) = parameter->initial;
    }
}

static void build_schema(SkillSchema *schema, json_t *object) {
    *schema = (SkillSchema){.field_count = COUNT_OF(SKILL_FIELDS) - 1, .initial.affects = NONE};
    memcpy(schema->fields, SKILL_FIELDS, sizeof SKILL_FIELDS);
    row_of(schema, "type")->words = schema->type_names;
    const char *own = json_string_value(json_object_get(object, "type"));
    for (int i = 0; SKILL_TYPES[i]; i++) {
        schema->type_names[i] = SKILL_TYPES[i]->name;
        if (!own || strcmp(own, SKILL_TYPES[i]->name) != 0)
            continue;
        add_parameters(schema, SKILL_TYPES[i], true);
        if (SKILL_TYPES[i]->needs_no_range)
            row_of(schema, "range")->rules = 0;
    }
    for (int i = 0; SKILL_TYPES[i]; i++)
        add_parameters(schema, SKILL_TYPES[i], false);
}

static void read_effects(FormulaReader *reader, const JsonPath *path, SkillForm *form) {
    Faults *faults = reader->values->faults;
    size_t count = json_array_size(form->effects);
    if (count > MAX_SKILL_EFFECTS) {
        REFUSE(faults, path, "limit", "a skill may have at most %d effects, not %zu", MAX_SKILL_EFFECTS,
               count);
        count = MAX_SKILL_EFFECTS;
    }
    json_t *names = count > 0 ? json_object() : NULL;
    for (size_t i = 0; i < count; i++) {
        Effect *effect = &form->numbers.effects[i];
        *effect = *(const Effect *)EFFECT_ITEM.defaults;
        formulas_read_object(reader, json_array_get(form->effects, i), AT_INDEX(path, i),
                             PAYLOAD_EFFECT_FIELDS, effect);
        reader_check_unique(faults, names, effect->name, AT_KEY(AT_INDEX(path, i), "name"), "skill's effect");
        if (effect->name)
            effect->name = work_copy_text(faults->work, reader->values->arena, effect->name);
    }
    Payload *payload = &form->numbers.skill.payload;
    payload->effect_count = (int)count;
    if (count > 0)
        payload->effects =
            work_copy_to(faults->work, reader->values->arena, form->numbers.effects, count * sizeof(Effect));
}

// Whether a field and its bound are both plain numbers that were read without a fault.
static bool are_plain(const FormulaReader *reader, const JsonPath *path, const char *name, const void *member,
                      const char *bound_name, const void *bound) {
    Faults *faults = reader->values->faults;
    return !formulas_include(reader, member) && !formulas_include(reader, bound) &&
           !faults_exist_under(faults, AT_KEY(path, name)) &&
           !faults_exist_under(faults, AT_KEY(path, bound_name));
}

static void check_bounds(const FormulaReader *reader, const JsonPath *path, const Skill *skill) {
    Faults *faults = reader->values->faults;
    if (skill->lock > skill->windup &&
        are_plain(reader, path, "lock", &skill->lock, "windup", &skill->windup))
        REFUSE(faults, AT_KEY(path, "lock"), "out_of_range",
               "\"lock\" is the last part of the windup, so it cannot be longer than \"windup\"");
    if (skill->least_first_cooldown > skill->most_first_cooldown &&
        are_plain(reader, path, "first_cooldown", &skill->least_first_cooldown, "first_cooldown",
                  &skill->most_first_cooldown))
        REFUSE(faults, AT_KEY(AT_KEY(path, "first_cooldown"), "min"), "out_of_range",
               "\"min\" cannot be more than \"max\"");
    if (skill->min_range > 0 && skill->min_range >= skill->range &&
        are_plain(reader, path, "min_range", &skill->min_range, "range", &skill->range))
        REFUSE(faults, AT_KEY(path, "min_range"), "out_of_range",
               "\"min_range\" must be less than \"range\"");
}

static const SkillParameter *parameter_of(const SkillType *type, const char *name) {
    for (const SkillParameter *parameter = type->parameters; parameter->name; parameter++)
        if (strcmp(parameter->name, name) == 0)
            return parameter;
    return NULL;
}

static bool is_set(const Skill *skill, const SkillParameter *parameter) {
    const void *stored = (const char *)skill + parameter->offset;
    return parameter->words                ? *(const int *)stored > 0
           : parameter->kind == SKILL_FLAG ? *(const bool *)stored
           : parameter->kind == SKILL_ID   ? *(const char *const *)stored != NULL
                                           : *(const double *)stored != 0;
}

static const char *list_owners(Work *work, const char *name) {
    const char *owners = NULL;
    for (const SkillType *const *type = SKILL_TYPES; *type; type++)
        if (parameter_of(*type, name))
            owners =
                work_format(work, "%s%s\"%s\"", owners ? owners : "", owners ? " or " : "", (*type)->name);
    return owners;
}

// Another type's parameter is allowed only at 0, which is what an engine writes for a field that is not set.
static void check_parameter(Faults *faults, const JsonPath *path, const Skill *skill, const SkillType *owner,
                            const SkillParameter *parameter) {
    const JsonPath *field = AT_KEY(path, parameter->name);
    if (faults_exist_under(faults, AT_KEY(path, "type")) || faults_exist_under(faults, field))
        return;
    if (is_set(skill, parameter) && !parameter_of(skill->type, parameter->name))
        REFUSE(faults, field, "misplaced", "\"%s\" works only in a skill of type %s", parameter->name,
               list_owners(faults->work, parameter->name));
    if (owner == skill->type && parameter->is_positive && !is_set(skill, parameter))
        REFUSE(faults, field, "out_of_range", "%s %s needs a \"%s\" of more than 0",
               strchr("aeiou", owner->name[0]) ? "an" : "a", owner->name, parameter->name);
}

// A formula's value is clamped as a plain number is checked.
static void keep_formulas_positive(FormulaReader *reader, const SkillType *type) {
    for (const SkillParameter *parameter = type->parameters; parameter->name; parameter++)
        for (int i = 0; parameter->is_positive && i < reader->found.count; i++)
            if (reader->found.items[i].offset == parameter->offset)
                reader->found.items[i].min = parameter->kind == SKILL_COUNT ? 1 : LEAST_POSITIVE;
}

// Whether the effects plainly do a body good and no harm. What a formula does cannot be known.
static bool do_effects_help(const FormulaReader *reader, const SkillNumbers *numbers) {
    bool helps = false;
    for (int i = 0; i < numbers->skill.payload.effect_count; i++) {
        const Effect *effect = &numbers->effects[i];
        if (effect->stun || effect->taunt || effect->speed < 1 || effect->damage_dealt < 1 ||
            effect->damage_taken > 1 || effect->hp_per_second < 0 ||
            formulas_include(reader, &effect->speed) || formulas_include(reader, &effect->damage_dealt) ||
            formulas_include(reader, &effect->damage_taken) ||
            formulas_include(reader, &effect->hp_per_second))
            return false;
        helps |= effect->speed > 1 || effect->damage_dealt > 1 || effect->damage_taken < 1 ||
                 effect->hp_per_second > 0;
    }
    return helps;
}

// Works out whom the skill affects, and what it is good for.
static void classify(const FormulaReader *reader, SkillForm *form) {
    Skill *skill = &form->numbers.skill;
    Payload *payload = &skill->payload;
    const SkillType *type = skill->type;
    bool hurts = payload->damage > 0;
    bool helps = !hurts && (payload->heal > 0 || do_effects_help(reader, &form->numbers));
    bool has_payload = hurts || payload->heal > 0 || payload->effect_count > 0;
    payload->affects = form->affects != NONE ? (Affects)form->affects
                       : helps               ? AFFECTS_ALLIES
                                             : AFFECTS_ENEMIES;
    skill->is_for_self = type->needs_no_range && skill->range == 0;
    skill->lands_on_anyone = type->lands_on_subject && form->affects == NONE && !hurts && payload->heal == 0;
    bool is_harmless = helps || payload->affects == AFFECTS_ALLIES ||
                       (type->needs_no_target && !has_payload) ||
                       (type->lands_on_subject && skill->is_for_self);
    skill->is_hostile = hurts || !is_harmless;
    bool has_reach = !skill->is_for_self && !type->needs_no_target;
    skill->attacks = has_reach && skill->is_hostile && payload->affects != AFFECTS_ALLIES;
    skill->supports = has_reach && !skill->is_hostile && payload->affects != AFFECTS_ENEMIES;
}

static void check_purpose(Faults *faults, const JsonPath *path, const Skill *skill) {
    const Payload *payload = &skill->payload;
    if (faults_exist_under(faults, path))
        return;
    if (skill->box_half > 0 && skill->arc > 0)
        REFUSE(faults, AT_KEY(path, "arc"), "conflict", "a swing has a \"box\" or an \"arc\", not both");
    if (skill->type->lands_on_subject && skill->is_for_self && payload->affects == AFFECTS_ENEMIES &&
        !skill->lands_on_anyone)
        REFUSE(faults, AT_KEY(path, "range"), "required",
               "a %s skill for enemies needs a \"range\" of more than 0", skill->type->name);
    if (skill->type->has_centre && skill->radius == 0 &&
        (payload->damage > 0 || payload->heal > 0 || payload->effect_count > 0))
        REFUSE(faults, AT_KEY(path, "radius"), "required",
               "a %s's damage, heal and effects land within its \"radius\", so it needs one",
               skill->type->name);
}

static uint32_t hash_formulas(Formulas formulas) {
    uint64_t hash = 0;
    for (int i = 0; i < formulas.count; i++) {
        const char *text = formulas.items[i].expression.text;
        if (text)
            hash = hash_bytes(text, strlen(text), hash_number(hash, formulas.items[i].offset));
    }
    return (uint32_t)hash;
}

// A rush lasts as long as the agent's speed makes it, so it varies even with no formula.
static void keep_as_written(const FormulaReader *reader, SkillNumbers *numbers) {
    if (reader->found.count == 0 && !numbers->skill.type->dash)
        return;
    WrittenSkill *written = NEW_IN(reader->values->faults->work, reader->values->arena, WrittenSkill, 1);
    numbers->skill.written = written;
    *written = (WrittenSkill){*numbers, .formulas = formulas_finish(reader)};
    written->formula_hash = hash_formulas(written->formulas);
}

static Skill read_skill(const MonsterReader *values, json_t *object, const JsonPath *path, int index) {
    Faults *faults = values->faults;
    SkillSchema schema;
    build_schema(&schema, object);
    SkillForm form = schema.initial;
    FormulaReader reader = {values, .base = &form.numbers};
    formulas_read_object(&reader, object, path, schema.fields, &form);
    read_effects(&reader, AT_KEY(path, "effects"), &form);
    Skill *skill = &form.numbers.skill;
    skill->type = SKILL_TYPES[form.type];
    skill->index = index;
    check_bounds(&reader, path, skill);
    for (const SkillType *const *type = SKILL_TYPES; *type; type++)
        for (const SkillParameter *parameter = (*type)->parameters; parameter->name; parameter++)
            check_parameter(faults, path, skill, *type, parameter);
    keep_formulas_positive(&reader, skill->type);
    classify(&reader, &form);
    check_purpose(faults, path, skill);
    if (!skill->name)
        return *skill;
    skill->name = work_copy_text(faults->work, values->arena, skill->name);
    skill->key = hash_key(skill->name);
    if (skill->monster)
        skill->monster = work_copy_text(faults->work, values->arena, skill->monster);
    keep_as_written(&reader, &form.numbers);
    return *skill;
}

void skills_read(const MonsterReader *reader, json_t *list, Monster *monster) {
    Faults *faults = reader->faults;
    Arena *arena = reader->arena;
    const JsonPath *all = AT_KEY(NULL, "skills");
    size_t count = json_array_size(list);
    if (count > MAX_SKILLS) {
        REFUSE(faults, all, "limit", "a monster may have at most %d skills, not %zu", MAX_SKILLS, count);
        count = MAX_SKILLS;
    }
    Skill *skills = NEW_IN(faults->work, arena, Skill, count);
    monster->skills = skills;
    for (size_t i = 0; i < count; i++) {
        const JsonPath *path = AT_INDEX(all, i);
        Skill skill = read_skill(reader, json_array_get(list, i), path, monster->skill_count);
        if (!skill.name)
            continue;
        skill.type->fill_defaults(&skill, &monster->base_stats);
        for (int earlier = 0; earlier < monster->skill_count; earlier++)
            if (skills[earlier].key == skill.key)
                REFUSE(faults, AT_KEY(path, "name"), "duplicate", "there is already a skill %s",
                       faults_quote(faults, skills[earlier].name));
        skills[monster->skill_count++] = skill;
    }
}

void skills_link_node(Faults *faults, const JsonPath *path, const Skill *skill, Node *node) {
    // A skill with faults may lack its range by mistake.
    if (faults_exist_under(faults, AT_KEY(NULL, "skills")))
        return;
    if (!node->has_on && (skill->is_for_self || skill->type->needs_no_target))
        node->on = PICK_SELF;
    else if (skill->is_for_self && node->on != PICK_SELF)
        REFUSE(faults, AT_KEY(path, "on"), "conflict",
               "the skill %s has no \"range\", so it can be used only on \"self\"",
               faults_quote(faults, skill->name));
}

void skills_read_death(const MonsterReader *reader, json_t *name, Monster *monster) {
    Faults *faults = reader->faults;
    const JsonPath *path = AT_KEY(AT_KEY(NULL, "death"), "skill");
    int faults_before = faults->count, index = expression_read_skill(reader, name, path);
    if (faults->count > faults_before || index >= monster->skill_count)
        return;
    const Skill *skill = monster->death_skill = &monster->skills[index];
    if (!skill->type->has_centre && !faults_exist_under(faults, AT_KEY(NULL, "skills")))
        REFUSE(faults, path, "conflict",
               "a death skill lands where the agent dies, so its type must be \"area\" or \"summon\", not "
               "\"%s\"",
               skill->type->name);
    else if (monster->is_npc && skill->is_hostile)
        REFUSE(faults, path, "conflict",
               "an npc never attacks, so its death skill may only heal, buff or summon");
}
