#include "api/wire/snapshot_fields.h"

#include "api/wire/enum_words.h"
#include "api/wire/protobuf/binding.h"

#include <tick.pb-c.h>

_Static_assert(offsetof(PostedAgent, body) == 0, "agents share the rows of targets");
_Static_assert(sizeof(TaskResult) == sizeof(int) && sizeof(TeamStance) == sizeof(int) &&
                   sizeof(Affects) == sizeof(int),
               "words are read as ints");

const Field VARIABLE_FIELDS[] = {
    NAME_FIELD("name", offsetof(Variable, name), REQUIRED),
    NUMBER_FIELD("value", offsetof(Variable, value), -INFINITY, INFINITY, ALWAYS_WRITTEN),
    {0},
};
const ArrayItem VARIABLE_ITEM = {sizeof(Variable), .defaults = &(const Variable){0}};

static const Field HIT_FIELDS[] = {
    NAME_FIELD("source", offsetof(Hit, source), ALWAYS_WRITTEN),
    NUMBER_FIELD("amount", offsetof(Hit, amount), -INFINITY, INFINITY, ALWAYS_WRITTEN),
    {"position", FIELD_VECTOR, offsetof(Hit, position), .fields = UNLIMITED_VECTOR_FIELDS,
     .extra_offset = offsetof(Hit, has_position)},
    {0},
};
static const ArrayItem HIT_ITEM = {sizeof(Hit), .defaults = &(const Hit){0}};

// The rows that agents and targets share. An agent's `monster` and a target's `radius` are written between
// these groups.
// clang-format off
#define ID_FIELD {"id", FIELD_TEXT, offsetof(Body, id), REQUIRED, .max = MAX_ID_BYTES}
#define POSITION_AND_HP_FIELDS(components) \
    {"position", FIELD_VECTOR, offsetof(Body, position), REQUIRED, .fields = (components)}, \
    NUMBER_FIELD("hp", offsetof(Body, hp), -INFINITY, INFINITY, NAN_IF_OMITTED), \
    NUMBER_FIELD("max_hp", offsetof(Body, max_hp), 0, INFINITY, 0)
#define OTHER_BODY_FIELDS(components) \
    NUMBER_FIELD("height", offsetof(Body, height), 0, MAX_COORDINATE, 0), \
    NUMBER_FIELD("noise", offsetof(Body, noise), 0, MAX_AMOUNT, 0), \
    {"velocity", FIELD_VECTOR, offsetof(Body, velocity), .fields = (components), .extra_offset = offsetof(Body, has_velocity)}, \
    NAME_FIELD("team", offsetof(Body, team), 0), \
    FIELD("hidden", FIELD_BOOL, offsetof(Body, hidden), 0), \
    {"visibility", FIELD_NUMBER, offsetof(Body, visibility), .max = MAX_AMOUNT, .extra_offset = offsetof(Body, has_visibility)}, \
    TAGS_FIELD(offsetof(Body, tags), offsetof(Body, tag_count))
#define TARGET_ROWS(components) ID_FIELD, POSITION_AND_HP_FIELDS(components), \
    NUMBER_FIELD("radius", offsetof(Body, radius), 0, MAX_RADIUS, 0), OTHER_BODY_FIELDS(components), \
    {"facing", FIELD_VECTOR, offsetof(Body, facing), .fields = (components)}, \
    VARIABLES_FIELD(offsetof(Body, variables), offsetof(Body, variable_count))
// clang-format on

static const Field AGENT_FIELDS[] = {
    ID_FIELD,
    FIELD("monster", FIELD_TEXT, offsetof(PostedAgent, monster), REQUIRED),
    POSITION_AND_HP_FIELDS(UNLIMITED_VECTOR_FIELDS),
    OTHER_BODY_FIELDS(UNLIMITED_VECTOR_FIELDS),
    FIELD("path", FIELD_TEXT, offsetof(PostedAgent, path), 0),
    {"target", FIELD_TEXT, offsetof(PostedAgent, target), .max = MAX_ID_BYTES},
    UNLIMITED_VECTOR_FIELD("facing", offsetof(Body, facing), 0),
    ARRAY_FIELD("hits", offsetof(PostedAgent, hits), offsetof(PostedAgent, hit_count), HIT_FIELDS, HIT_ITEM,
                0),
    ARRAY_FIELD("variables", offsetof(Body, variables), offsetof(Body, variable_count), VARIABLE_FIELDS,
                VARIABLE_ITEM, 0),
    {"task_result", FIELD_WORD, offsetof(PostedAgent, task_result), .min = TASK_SUCCEEDED,
     .words = TASK_RESULT_WORDS},
    {"memory", FIELD_BYTES, offsetof(PostedAgent, memory), .max = MAX_MEMORY_BYTES,
     .extra_offset = offsetof(PostedAgent, memory_garbled)},
    {0},
};
static const ArrayItem AGENT_ITEM = {sizeof(PostedAgent), .defaults = &(const PostedAgent){.body.hp = NAN}};

static const Field TARGET_FIELDS[] = {TARGET_ROWS(UNLIMITED_VECTOR_FIELDS), {0}};
const ArrayItem TARGET_ITEM = {sizeof(Body), .defaults = &(const Body){.hp = NAN}};

// In a game a target may fall out of the world. In an encounter, a coordinate past the limit is a mistake.
static const Field ENCOUNTER_TARGET_FIELDS[] = {TARGET_ROWS(VECTOR_FIELDS), {0}};

// clang-format off
#define OBJECT_ROWS(components) \
    {"id", FIELD_TEXT, offsetof(Object, id), REQUIRED, .max = MAX_ID_BYTES}, \
    {"position", FIELD_VECTOR, offsetof(Object, position), REQUIRED, .fields = (components)}, \
    {"facing", FIELD_VECTOR, offsetof(Object, facing), .fields = (components)}, \
    TAGS_FIELD(offsetof(Object, tags), offsetof(Object, tag_count)), \
    VARIABLES_FIELD(offsetof(Object, variables), offsetof(Object, variable_count))
#define NOISE_ROWS(components) \
    {"position", FIELD_VECTOR, offsetof(Body, position), REQUIRED, .fields = (components)}, \
    NUMBER_FIELD("loudness", offsetof(Body, noise), 0, MAX_AMOUNT, ALWAYS_WRITTEN)
// clang-format on

static const Field TICK_OBJECT_FIELDS[] = {OBJECT_ROWS(UNLIMITED_VECTOR_FIELDS), {0}};
const Field BOUNDED_OBJECT_FIELDS[] = {OBJECT_ROWS(VECTOR_FIELDS), {0}};
const ArrayItem OBJECT_ITEM = {sizeof(Object), .defaults = &(const Object){0}};

static const Field TICK_NOISE_FIELDS[] = {NOISE_ROWS(UNLIMITED_VECTOR_FIELDS), {0}};
const Field BOUNDED_NOISE_FIELDS[] = {NOISE_ROWS(VECTOR_FIELDS), {0}};
const ArrayItem NOISE_ITEM = {sizeof(Body), .defaults = &(const Body){.hp = NAN, .noise = 1}};

const Field RELATION_FIELDS[] = {
    ID_ARRAY_FIELD("teams", offsetof(Relation, teams), offsetof(Relation, team_count), REQUIRED),
    WORD_FIELD("stance", offsetof(Relation, stance), STANCE_WORDS, REQUIRED),
    {0},
};
const ArrayItem RELATION_ITEM = {sizeof(Relation), .defaults = &(const Relation){0}};

// The factors are always written, since protobuf's getters give 0 for a number that is left out.
// clang-format off
#define EFFECT_ROWS \
    NUMBER_FIELD("seconds", offsetof(Effect, seconds), 0, MAX_SECONDS, REQUIRED), \
    NUMBER_FIELD("speed", offsetof(Effect, speed), 0, MAX_EFFECT_FACTOR, ALWAYS_WRITTEN), \
    NUMBER_FIELD("damage_dealt", offsetof(Effect, damage_dealt), 0, MAX_EFFECT_FACTOR, ALWAYS_WRITTEN), \
    NUMBER_FIELD("damage_taken", offsetof(Effect, damage_taken), 0, MAX_EFFECT_FACTOR, ALWAYS_WRITTEN), \
    NUMBER_FIELD("hp_per_second", offsetof(Effect, hp_per_second), -MAX_AMOUNT, MAX_AMOUNT, ALWAYS_WRITTEN), \
    FIELD("stun", FIELD_BOOL, offsetof(Effect, stun), ALWAYS_WRITTEN), \
    FIELD("taunt", FIELD_BOOL, offsetof(Effect, taunt), ALWAYS_WRITTEN)
// clang-format on

const Field EFFECT_FIELDS[] = {
    NAME_FIELD("name", offsetof(Effect, name), REQUIRED),
    NAME_FIELD("target", offsetof(Effect, target), REQUIRED),
    NAME_FIELD("source", offsetof(Effect, source), ALWAYS_WRITTEN),
    EFFECT_ROWS,
    {0},
};
const Field PAYLOAD_EFFECT_FIELDS[] = {
    NAME_FIELD("name", offsetof(Effect, name), REQUIRED), EFFECT_ROWS, {0}};
const ArrayItem EFFECT_ITEM = {sizeof(Effect),
                               .defaults = &(const Effect){.speed = 1, .damage_dealt = 1, .damage_taken = 1}};

const Field ALARM_FIELDS[] = {
    NAME_FIELD("team", offsetof(Alarm, team), ALWAYS_WRITTEN),
    NAME_FIELD("target", offsetof(Alarm, target), ALWAYS_WRITTEN),
    UNLIMITED_VECTOR_FIELD("position", offsetof(Alarm, position), REQUIRED),
    NUMBER_FIELD("radius", offsetof(Alarm, radius), 0, MAX_AMOUNT, ALWAYS_WRITTEN),
    NUMBER_FIELD("age", offsetof(Alarm, age), 0, MAX_SECONDS, ALWAYS_WRITTEN),
    {"memory", FIELD_BYTES, offsetof(Alarm, memory), ALWAYS_WRITTEN, .max = MAX_MEMORY_BYTES},
    {0},
};
const ArrayItem ALARM_ITEM = {sizeof(Alarm), .defaults = &(const Alarm){.team = AGENTS_TEAM}};

const Field PROJECTILE_FIELDS[] = {
    NAME_FIELD("id", offsetof(Projectile, id), ALWAYS_WRITTEN),
    NAME_FIELD("source", offsetof(Projectile, source), ALWAYS_WRITTEN),
    NAME_FIELD("team", offsetof(Projectile, team), ALWAYS_WRITTEN),
    UNLIMITED_VECTOR_FIELD("position", offsetof(Projectile, position), REQUIRED),
    UNLIMITED_VECTOR_FIELD("velocity", offsetof(Projectile, velocity), ALWAYS_WRITTEN),
    NUMBER_FIELD("damage", offsetof(Projectile, payload.damage), 0, MAX_AMOUNT, ALWAYS_WRITTEN),
    NUMBER_FIELD("splash", offsetof(Projectile, splash), 0, MAX_COORDINATE, ALWAYS_WRITTEN),
    WORD_FIELD("falloff", offsetof(Projectile, falloff), FALLOFF_WORDS, ALWAYS_WRITTEN),
    NUMBER_FIELD("life", offsetof(Projectile, life), 0, MAX_SECONDS, ALWAYS_WRITTEN),
    FIELD("through_walls", FIELD_BOOL, offsetof(Projectile, through_walls), 0),
    NUMBER_FIELD("heal", offsetof(Projectile, payload.heal), 0, MAX_AMOUNT, 0),
    {"affects", FIELD_WORD, offsetof(Projectile, payload.affects), .words = AFFECTS_WORDS,
     .extra_offset = offsetof(Projectile, payload.heal)},
    PAYLOAD_EFFECTS_FIELD(offsetof(Projectile, payload.effects), offsetof(Projectile, payload.effect_count)),
    {"lands_at", FIELD_VECTOR, offsetof(Projectile, lands_at), .fields = UNLIMITED_VECTOR_FIELDS,
     .extra_offset = offsetof(Projectile, lobs)},
    {"memory", FIELD_BYTES, offsetof(Projectile, memory), ALWAYS_WRITTEN, .max = MAX_MEMORY_BYTES},
    {0},
};
const ArrayItem PROJECTILE_ITEM = {
    sizeof(Projectile),
    .defaults = &(const Projectile){.life = DEFAULT_LIFE, .payload.affects = AFFECTS_OMITTED}};

// clang-format off
#define OBSTACLE_ROWS(components) \
    NAME_FIELD("id", offsetof(Obstacle, id), 0), \
    {"points", FIELD_ARRAY, offsetof(Obstacle, points), .max = MAX_OBSTACLE_POINTS, .fields = (components), \
     .item = &VECTOR_ITEM, .extra_offset = offsetof(Obstacle, point_count)}, \
    {"position", FIELD_VECTOR, offsetof(Obstacle, position), .fields = (components), .extra_offset = offsetof(Obstacle, has_position)}, \
    NUMBER_FIELD("radius", offsetof(Obstacle, radius), 0, MAX_RADIUS, 0), \
    FIELD("see_through", FIELD_BOOL, offsetof(Obstacle, see_through), 0), \
    FIELD("one_way", FIELD_BOOL, offsetof(Obstacle, one_way), 0)
// clang-format on

// In a game a crate may fall out of the world. Elsewhere, a coordinate past the limit is a mistake.
static const Field TICK_OBSTACLE_FIELDS[] = {OBSTACLE_ROWS(UNLIMITED_VECTOR_FIELDS), {0}};
const Field BOUNDED_OBSTACLE_FIELDS[] = {OBSTACLE_ROWS(VECTOR_FIELDS), {0}};
const ArrayItem OBSTACLE_ITEM = {sizeof(Obstacle), .defaults = &(const Obstacle){0}};

#define AT(member) offsetof(PostedSnapshot, snapshot.member)

const Field SNAPSHOT_FIELDS[] = {
    FIELD("map", FIELD_TEXT, offsetof(PostedSnapshot, map), REQUIRED),
    NUMBER_FIELD("dt", AT(dt), 0, MAX_DT, REQUIRED | EXCLUSIVE_MIN),
    SEED_FIELD(offsetof(PostedSnapshot, seed)),
    FIELD("paused", FIELD_BOOL, AT(paused), 0),
    FIELD("explain", FIELD_BOOL, AT(explain), 0),
    ARRAY_FIELD("agents", AT(agents), AT(agent_count), AGENT_FIELDS, AGENT_ITEM, ALWAYS_WRITTEN),
    ARRAY_FIELD("targets", AT(targets), AT(target_count), TARGET_FIELDS, TARGET_ITEM, ALWAYS_WRITTEN),
    OBJECTS_FIELD(AT(objects), AT(object_count), TICK_OBJECT_FIELDS),
    RELATIONS_FIELD(AT(relations), AT(relation_count)),
    ARRAY_FIELD("noises", AT(noises), AT(noise_count), TICK_NOISE_FIELDS, NOISE_ITEM, 0),
    OBSTACLES_FIELD(AT(obstacles), AT(obstacle_count), TICK_OBSTACLE_FIELDS),
    ID_ARRAY_FIELD("closed_doors", AT(closed_doors), AT(closed_door_count), READ_LAST),
    ID_ARRAY_FIELD("locked_doors", AT(locked_doors), AT(locked_door_count), READ_LAST),
    ARRAY_FIELD("alarms", AT(alarms), AT(alarm_count), ALARM_FIELDS, ALARM_ITEM, 0),
    ARRAY_FIELD("projectiles", AT(projectiles), AT(projectile_count), PROJECTILE_FIELDS, PROJECTILE_ITEM, 0),
    ARRAY_FIELD("effects", AT(effects), AT(effect_count), EFFECT_FIELDS, EFFECT_ITEM, 0),
    ARRAY_FIELD("variables", AT(variables), AT(variable_count), VARIABLE_FIELDS, VARIABLE_ITEM, READ_LAST),
    {0},
};

const Field *bound_snapshot_fields, *bound_encounter_target_fields;

__attribute__((constructor)) static void bind_tables(void) {
    bound_snapshot_fields = protobuf_bind(&prowl__v1__snapshot__descriptor, SNAPSHOT_FIELDS);
    bound_encounter_target_fields = protobuf_bind(&prowl__v1__target__descriptor, ENCOUNTER_TARGET_FIELDS);
}
