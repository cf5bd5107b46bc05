// A snapshot from JSON.
#pragma once

#include "api/faults.h"
#include "service/catalog.h"
#include "service/snapshot.h"

typedef struct {
    Snapshot snapshot;
    const char **memories; // by agent, as posted; NULL if left out
} JsonSnapshot;

// The snapshot comes back sorted, ready for a tick. False if there are faults.
bool snapshot_from_json(Faults *faults, const Catalog *catalog, Bytes body, JsonSnapshot *read);
