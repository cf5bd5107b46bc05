// Builds an encounter's first snapshot, and answers a spawn request with it.
#pragma once

#include "api/wire/snapshot_json.h"
#include "service/model/encounter.h"

#define SPAWN_DT 0.1

// The part of the first snapshot that is the same for every seed: all but the agents' positions and HP. It
// is sorted, and its map is NULL if the catalog has lost it.
Snapshot spawn_setting(Work *work, const Catalog *catalog, const Encounter *encounter);

// Leaves the snapshot sorted. Returns false if there are faults, which point into the encounter.
bool spawn_snapshot(Faults *faults, const Catalog *catalog, const Encounter *encounter, double seed,
                    PostedSnapshot *first);

// The result is invalid if there are faults.
Bytes spawn_answer(Faults *faults, const Catalog *catalog, const Encounter *encounter, Bytes body);
