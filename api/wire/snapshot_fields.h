// The one statement of a snapshot's fields in C. These tables drive reading JSON and protobuf, and writing
// JSON. Start-up checks them against api/tick.proto.
#pragma once

#include "api/wire/fields.h"
#include "service/model/snapshot.h"

enum { MAX_OBSTACLE_POINTS = 256 };

typedef struct {
    Snapshot snapshot;
    const char *map;
    double seed; // as it was posted
    void *json;  // the parsed request, if a game posted it as JSON; else NULL
} PostedSnapshot;

// These list their fields in the order in which JSON is written.
extern const Field SNAPSHOT_FIELDS[], ALARM_FIELDS[], PROJECTILE_FIELDS[], VARIABLE_FIELDS[],
    BOUNDED_OBSTACLE_FIELDS[];

extern const ArrayItem TARGET_ITEM, ALARM_ITEM, PROJECTILE_ITEM, VARIABLE_ITEM, OBSTACLE_ITEM;

// Bound tables (protobuf/binding.h). Both formats are read by these, so both report missing fields in the
// order of the fields' numbers.
extern const Field *bound_snapshot_fields, *bound_encounter_target_fields;

// clang-format off
#define OBSTACLES_FIELD(offset, count_offset, table) \
    {"obstacles", FIELD_ARRAY, offset, .max = MAX_POSTED_OBSTACLES, .fields = (table), .item = &OBSTACLE_ITEM, .extra_offset = (count_offset)}
// clang-format on

#define SEED_FIELD(offset) NUMBER_FIELD("seed", offset, -0x1p63, 0x1p64, INTEGER | ALWAYS_WRITTEN)
