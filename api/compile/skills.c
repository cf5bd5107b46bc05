#include "api/compile/skills.h"

#include "service/base/hash.h"
#include "service/combat/skill_type.h"

enum { MAX_SKILL_TYPES = 16, MAX_SKILL_FIELDS = 64 };

typedef struct {
    Skill skill; // first, so that offsets in Skill are offsets in the form
    int type;    // an index of SKILL_TYPES
} SkillForm;

// How to read a skill: the fields that all types share, and then each type's parameters.
typedef struct {
    const char *type_names[MAX_SKILL_TYPES + 1];
    Field fields[MAX_SKILL_FIELDS + 1];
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
    NUMBER_FIELD("damage", offsetof(Skill, payload.damage), 0, MAX_AMOUNT, REQUIRED),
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

static void build_schema(SkillSchema *schema) {
    int count = COUNT_OF(SKILL_FIELDS) - 1;
    memcpy(schema->fields, SKILL_FIELDS, sizeof SKILL_FIELDS);
    schema->fields[reader_find_field(SKILL_FIELDS, "type") - SKILL_FIELDS].words = schema->type_names;
    for (int type = 0; SKILL_TYPES[type]; type++) {
        schema->type_names[type] = SKILL_TYPES[type]->name;
        for (const SkillParameter *own = SKILL_TYPES[type]->parameters; own->name; own++) {
            // An object, such as "box", has its row above.
            if (!reader_find_field(schema->fields, own->name))
                schema->fields[count++] = (Field){own->name, own->words ? FIELD_WORD : FIELD_NUMBER,
                                                  own->offset, .max = own->most, .words = own->words};
            if (!own->words)
                *(double *)((char *)&schema->initial + own->offset) = own->initial;
        }
    }
}

static void check_times(Faults *faults, const JsonPath *path, const Skill *skill) {
    if (skill->lock > skill->windup && !faults_exist_under(faults, AT_KEY(path, "windup")) &&
        !faults_exist_under(faults, AT_KEY(path, "lock")))
        REFUSE(faults, AT_KEY(path, "lock"), "out_of_range",
               "\"lock\" is the last part of the windup, so it cannot be longer than \"windup\"");
    if (skill->least_first_cooldown > skill->most_first_cooldown &&
        !faults_exist_under(faults, AT_KEY(path, "first_cooldown")))
        REFUSE(faults, AT_KEY(AT_KEY(path, "first_cooldown"), "min"), "out_of_range",
               "\"min\" cannot be more than \"max\"");
}

// Another type's parameter is allowed only at 0, which is what an engine writes for a field that is not set.
static void check_parameter(Faults *faults, const JsonPath *path, const Skill *skill, const SkillType *owner,
                            const SkillParameter *parameter) {
    const void *stored = (const char *)skill + parameter->offset;
    double value = parameter->words ? *(const int *)stored : *(const double *)stored;
    const JsonPath *field = AT_KEY(path, parameter->name);
    if (faults_exist_under(faults, AT_KEY(path, "type")) || faults_exist_under(faults, field))
        return;
    if (owner != skill->type && value > 0)
        REFUSE(faults, field, "misplaced", "\"%s\" works only in a skill of type \"%s\"", parameter->name,
               owner->name);
    if (owner == skill->type && parameter->is_positive && value == 0)
        REFUSE(faults, field, "out_of_range", "a %s needs a \"%s\" of more than 0", owner->name,
               parameter->name);
}

static Skill read_skill(Faults *faults, json_t *object, const JsonPath *path, const SkillSchema *schema) {
    SkillForm form = schema->initial;
    read_object(faults, object, path, schema->fields, &form);
    Skill skill = form.skill;
    skill.type = SKILL_TYPES[form.type];
    check_times(faults, path, &skill);
    for (const SkillType *const *type = SKILL_TYPES; *type; type++)
        for (const SkillParameter *parameter = (*type)->parameters; parameter->name; parameter++)
            check_parameter(faults, path, &skill, *type, parameter);
    if (skill.type->is_melee && skill.box_half > 0 && skill.arc > 0)
        REFUSE(faults, AT_KEY(path, "arc"), "conflict", "a swing has a \"box\" or an \"arc\", not both");
    return skill;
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
    SkillSchema schema = {0};
    build_schema(&schema);
    for (size_t i = 0; i < count; i++) {
        const JsonPath *path = AT_INDEX(all, i);
        Skill skill = read_skill(faults, json_array_get(list, i), path, &schema);
        if (!skill.name)
            continue;
        skill.name = work_copy_text(faults->work, arena, skill.name);
        skill.key = hash_key(skill.name);
        skill.type->fill_defaults(&skill, &monster->base_stats);
        for (int earlier = 0; earlier < monster->skill_count; earlier++)
            if (skills[earlier].key == skill.key)
                REFUSE(faults, AT_KEY(path, "name"), "duplicate", "there is already a skill %s",
                       faults_quote(faults, skills[earlier].name));
        skills[monster->skill_count++] = skill;
    }
}
