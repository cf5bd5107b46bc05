// Compiles a monster from JSON.
#include "api/compile/brain.h"
#include "api/compile/compiler.h"
#include "api/compile/movement.h"
#include "api/compile/skills.h"
#include "service/base/angle.h"
#include "service/base/hash.h"

#include <stdlib.h>

typedef struct {
    Monster monster;
    int kind, prefers;
    json_t *movement, *params, *skills, *brain;
} MonsterForm;

#define AT(member) offsetof(MonsterForm, monster.member)
#define STAT(member) AT(base_stats.member)

static const Field SENSES_FIELDS[] = {
    NUMBER_FIELD("sight", STAT(senses.sight), 0, MAX_AMOUNT, 0),
    NUMBER_FIELD("lose_sight", STAT(senses.lose_sight), 0, MAX_AMOUNT, 0),
    NUMBER_FIELD("fov", STAT(senses.fov), 0, 360, 0),
    NUMBER_FIELD("near", STAT(senses.near), 0, MAX_AMOUNT, 0),
    FIELD("through_walls", FIELD_BOOL, STAT(senses.through_walls), 0),
    NUMBER_FIELD("eye_height", STAT(senses.eye_height), 0, MAX_COORDINATE, 0),
    FIELD("forget_after", FIELD_SECONDS, STAT(senses.forget_after), 0),
    NUMBER_FIELD("hearing", STAT(senses.hearing), 0, MAX_AMOUNT, 0),
    {0},
};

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
    FIELD("think_interval", FIELD_SECONDS, AT(think_interval), 0),
    {"movement", FIELD_OBJECT, offsetof(MonsterForm, movement), .fields = MOVEMENT_FIELDS},
    GROUP_FIELD("senses", SENSES_FIELDS),
    GROUP_FIELD("targeting", TARGETING_FIELDS),
    GROUP_FIELD("death", DEATH_FIELDS),
    FIELD("params", FIELD_OBJECT, offsetof(MonsterForm, params), 0),
    FIELD("skills", FIELD_LIST, offsetof(MonsterForm, skills), 0),
    FIELD("brain", FIELD_OBJECT, offsetof(MonsterForm, brain), REQUIRED),
    {0},
};

static const Monster DEFAULTS = {
    .max_hp = DEFAULT_MAX_HP,
    .radius = DEFAULT_RADIUS,
    .avoids = true,
    .base_stats =
        {.speed = 5,
         .senses = {.sight = 10, .lose_sight = -1, .fov = 360, .eye_height = 1, .forget_after = 5000000}},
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
        if (!parser_allows_param(name))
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
    read_object(faults, root, NULL, MONSTER_FIELDS, &form);
    Monster *monster = work_copy_to(faults->work, arena, &form.monster, sizeof *monster);
    movement_read(faults, arena, form.movement, monster);
    if (monster->respawn_after != NEVER && monster->despawn_after != NEVER)
        REFUSE(faults, AT_KEY(NULL, "death"), "conflict",
               "give \"respawn_after\" or \"despawn_after\", not both");
    skills_read(faults, arena, form.skills, monster);
    Scope scope = {.skills = monster->skills, .skill_count = monster->skill_count};
    read_params(faults, form.params, &scope);
    if (form.brain)
        brain_read(faults, arena, form.brain, &scope, monster);
    monster->path = monster->path ? work_copy_text(faults->work, arena, monster->path) : NULL;
    if (faults->count > 0)
        return monster;

    monster->content_hash = content_hash(root);
    monster->prefers = form.prefers;
    monster->is_npc = form.kind == 1;
    Senses *senses = &monster->base_stats.senses;
    if (senses->lose_sight < 0)
        senses->lose_sight = senses->sight;
    senses->cone_edge = angle_rotate((Vec2){1, 0}, senses->fov / 2);
    return monster;
}
