// The one statement of a snapshot's fields in C. These tables drive reading JSON and protobuf, and writing
// JSON. Start-up checks them against api/tick.proto.
#pragma once

#include "api/wire/fields.h"
#include "service/model/snapshot.h"

enum { MAX_OBSTACLE_POINTS = 256, MAX_POSTED_OBJECTS = 10000, MAX_RELATIONS = 10000 };

// For one body or object. An agent's variables are limited by its `memory` instead.
enum { MAX_TAGS = 32, MAX_POSTED_VARIABLES = 256 };

// The `affects` of a projectile that was posted without one, until snapshot_read gives it the default.
#define AFFECTS_OMITTED ((Affects)NONE)

typedef struct {
    Snapshot snapshot;
    const char *map;
    double seed; // as it was posted
    void *json;  // the parsed request, if a game posted it as JSON; else NULL
} PostedSnapshot;

// These list their fields in the order in which JSON is written.
extern const Field SNAPSHOT_FIELDS[], ALARM_FIELDS[], PROJECTILE_FIELDS[], VARIABLE_FIELDS[],
    RELATION_FIELDS[], EFFECT_FIELDS[];

// Outside a tick, a coordinate past the limit is a mistake.
extern const Field BOUNDED_OBSTACLE_FIELDS[], BOUNDED_OBJECT_FIELDS[], BOUNDED_NOISE_FIELDS[];

// An effect that has not landed, so has no target or source.
extern const Field PAYLOAD_EFFECT_FIELDS[];

extern const ArrayItem TARGET_ITEM, ALARM_ITEM, PROJECTILE_ITEM, VARIABLE_ITEM, OBSTACLE_ITEM, OBJECT_ITEM,
    RELATION_ITEM, EFFECT_ITEM, NOISE_ITEM;

// Bound tables (protobuf/binding.h). Both formats are read by these, so both report missing fields in the
// order of the fields' numbers.
extern const Field *bound_snapshot_fields, *bound_encounter_target_fields;

// clang-format off
#define OBSTACLES_FIELD(offset, count_offset, table) \
    {"obstacles", FIELD_ARRAY, offset, .max = MAX_POSTED_OBSTACLES, .fields = (table), .item = &OBSTACLE_ITEM, .extra_offset = (count_offset)}
#define OBJECTS_FIELD(offset, count_offset, table) \
    {"objects", FIELD_ARRAY, offset, .max = MAX_POSTED_OBJECTS, .fields = (table), .item = &OBJECT_ITEM, .extra_offset = (count_offset)}
#define RELATIONS_FIELD(offset, count_offset) \
    {"relations", FIELD_ARRAY, offset, .max = MAX_RELATIONS, .fields = RELATION_FIELDS, .item = &RELATION_ITEM, .extra_offset = (count_offset)}
#define PAYLOAD_EFFECTS_FIELD(offset, count_offset) \
    {"effects", FIELD_ARRAY, offset, .max = MAX_SKILL_EFFECTS, .fields = PAYLOAD_EFFECT_FIELDS, .item = &EFFECT_ITEM, .extra_offset = (count_offset)}
#define TAGS_FIELD(offset, count_offset) {"tags", FIELD_ID_ARRAY, offset, .max = MAX_TAGS, .extra_offset = (count_offset)}
#define VARIABLES_FIELD(offset, count_offset) \
    {"variables", FIELD_ARRAY, offset, .max = MAX_POSTED_VARIABLES, .fields = VARIABLE_FIELDS, .item = &VARIABLE_ITEM, .extra_offset = (count_offset)}
// clang-format on

#define SEED_FIELD(offset) NUMBER_FIELD("seed", offset, -0x1p63, 0x1p64, INTEGER | ALWAYS_WRITTEN)
