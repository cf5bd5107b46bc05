// Compiles a monster from JSON.
#include "api/compile/brain.h"
#include "api/compile/brain_picks.h"
#include "api/compile/compiler.h"
#include "api/compile/movement.h"
#include "api/compile/senses.h"
#include "api/compile/skills.h"
#include "api/wire/snapshot_fields.h"
#include "api/wire/snapshot_json.h"
#include "service/base/hash.h"
#include "service/brain/names.h"

#include <stdlib.h>

typedef struct {
    Monster monster;
    int kind, prefers;
    json_t *movement, *senses, *death_skill, *params, *skills, *brain;
} MonsterForm;

#define AT(member) offsetof(MonsterForm, monster.member)

static const char *const PREFERENCES[] = {
    [PREFER_NEAREST] = "nearest", [PREFER_WEAKEST] = "weakest", [PREFER_THREAT] = "threat", NULL};

static const Field TARGETING_FIELDS[] = {
    WORD_FIELD("prefer", offsetof(MonsterForm, prefers), PREFERENCES, 0),
    FIELD("automatic", FIELD_BOOL, AT(targets_automatically), 0),
    FIELD("retaliate", FIELD_BOOL, AT(retaliates), 0),
    {0},
};

static const Field DEATH_FIELDS[] = {
    FIELD("respawn_after", FIELD_SECONDS, AT(respawn_after), 0),
    FIELD("despawn_after", FIELD_SECONDS, AT(despawn_after), 0),
    FIELD("skill", FIELD_ANY, offsetof(MonsterForm, death_skill), 0),
    {0},
};

const Field MONSTER_FIELDS[] = {
    SCHEMA_FIELD,
    FIELD("description", FIELD_TEXT, UNUSED, 0),
    WORD_FIELD("kind", offsetof(MonsterForm, kind), WORDS("monster", "npc"), 0),
    NUMBER_FIELD("max_hp", AT(max_hp), 0, MAX_AMOUNT, EXCLUSIVE_MIN),
    NUMBER_FIELD("radius", AT(radius), 0, MAX_RADIUS, 0),
    NUMBER_FIELD("height", AT(height), 0, MAX_COORDINATE, 0),
    NAME_FIELD("path", AT(path), 0),
    TAGS_FIELD(AT(tags), AT(tag_count)),
    FIELD("think_interval", FIELD_SECONDS, AT(think_interval), 0),
    {"movement", FIELD_OBJECT, offsetof(MonsterForm, movement), .fields = MOVEMENT_FIELDS},
    {"senses", FIELD_OBJECT, offsetof(MonsterForm, senses), .fields = SENSES_FIELDS},
    GROUP_FIELD("targeting", TARGETING_FIELDS),
    GROUP_FIELD("death", DEATH_FIELDS),
    FIELD("params", FIELD_OBJECT, offsetof(MonsterForm, params), 0),
    FIELD("skills", FIELD_LIST, offsetof(MonsterForm, skills), 0),
    FIELD("brain", FIELD_OBJECT, offsetof(MonsterForm, brain), REQUIRED),
    {0},
};

static const Monster DEFAULTS = {.max_hp = DEFAULT_MAX_HP,
                                 .radius = DEFAULT_RADIUS,
                                 .avoids = true,
                                 .base_stats.speed = 5,
                                 .targets_automatically = true,
                                 .retaliates = true,
                                 .respawn_after = NEVER,
                                 .despawn_after = NEVER};

static int compare_params(const void *a, const void *b) {
    return strcmp(((const Param *)a)->name, ((const Param *)b)->name);
}

static void read_params(Faults *faults, json_t *object, Scope *scope) {
    static const Field VALUE = NUMBER_FIELD("value", offsetof(Param, value), -INFINITY, INFINITY, 0);
    Param *params = NEW(faults->work, Param, json_object_size(object));
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value) {
        const JsonPath *path = AT_KEY(AT_KEY(NULL, "params"), name);
        if (!names_allow_param(name))
            REFUSE(faults, path, "bad_name",
                   "%s cannot name a param: use A-Z, a-z, 0-9 and _, with no digit first and no word of the "
                   "language",
                   faults_quote(faults, name));
        params[scope->param_count].name = name;
        read_value(faults, value, path, &VALUE, &params[scope->param_count++]);
    }
    qsort(params, (size_t)scope->param_count, sizeof *params, compare_params);
    scope->params = params;
}

// A skill's numbers may refer to any skill, so the names are listed first.
static void list_skill_names(Work *work, json_t *skills, Scope *scope) {
    scope->skill_names = NEW(work, const char *, MAX_SKILLS);
    for (size_t i = 0; i < json_array_size(skills) && i < MAX_SKILLS; i++) {
        const char *name = json_string_value(json_object_get(json_array_get(skills, i), "name"));
        if (name && *name)
            scope->skill_names[scope->skill_count++] = name;
    }
}

static const char *const *copy_tags(Work *work, Arena *arena, const char *const *tags, int count) {
    const char **copies = NEW_IN(work, arena, const char *, count);
    for (int i = 0; i < count; i++)
        copies[i] = work_copy_text(work, arena, tags[i]);
    return copies;
}

// Hashes the monster's behaviour. The description and the formatting are left out, so all stores agree.
static uint32_t content_hash(json_t *document) {
    json_object_del(document, "description");
    json_object_del(document, "$schema");
    return hash_key(json_dumps(document, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY));
}

const void *monster_compile(Faults *faults, Arena *arena, const DocumentSource *source) {
    json_t *root = parse_json(faults, source->body);
    if (!root)
        return NULL;
    MonsterForm form = {.monster = DEFAULTS};
    read_object_and_arrays(faults, root, NULL, MONSTER_FIELDS, &form);
    Monster *monster = work_copy_to(faults->work, arena, &form.monster, sizeof *monster);
    monster->is_npc = form.kind == 1;
    Scope scope = {0};
    MonsterReader reader = {faults, arena, &scope};
    read_params(faults, form.params, &scope);
    list_skill_names(faults->work, form.skills, &scope);
    brain_list_picks(&reader, form.brain);
    senses_read(&reader, form.senses, monster);
    movement_read(&reader, form.movement, monster);
    if (monster->respawn_after != NEVER && monster->despawn_after != NEVER)
        REFUSE(faults, AT_KEY(NULL, "death"), "conflict",
               "give \"respawn_after\" or \"despawn_after\", not both");
    skills_read(&reader, form.skills, monster);
    if (form.death_skill)
        skills_read_death(&reader, form.death_skill, monster);
    if (form.brain)
        brain_read(&reader, form.brain, monster);
    monster->path = monster->path ? work_copy_text(faults->work, arena, monster->path) : NULL;
    if (faults->count > 0)
        return monster;

    monster->content_hash = content_hash(root);
    monster->prefers = form.prefers;
    monster->tags = copy_tags(faults->work, arena, monster->tags, monster->tag_count);
    return monster;
}
