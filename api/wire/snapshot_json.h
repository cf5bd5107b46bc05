// A snapshot from JSON, and back.
#pragma once

#include "api/json/reader.h"
#include "api/json/writer.h"
#include "service/catalog.h"
#include "service/snapshot.h"

typedef struct {
    Snapshot snapshot;
    const char *map;
    double seed;           // as it is written
    const char **memories; // by agent, as posted; NULL if left out. It is NULL itself if no game posted this.
} JsonSnapshot;

// The snapshot comes back sorted, ready for a tick. False if there are faults.
bool snapshot_from_json(Faults *faults, const Catalog *catalog, Bytes body, JsonSnapshot *read);
bool snapshot_from_value(Faults *faults, const Catalog *catalog, json_t *root, JsonSnapshot *read);

// In snapshot_write.c.
void snapshot_write(Writer *writer, const JsonSnapshot *written);

// An encounter and its spawn have these too. The list is the document's `targets`, or NULL.
Body *snapshot_read_targets(Faults *faults, json_t *list);

#define SEED_FIELD(offset) NUMBER_FIELD("seed", offset, -0x1p63, 0x1p64, WHOLE)

uint64_t snapshot_seed_of(double seed);
