// A parallel for: runs one phase of a large tick in batches, which may be on different threads.
//
// The split depends only on the snapshot. Each batch has a copy of the World, with its own arena,
// step budget, routers, scratch and part of the reply. The parts are joined in order, so neither the reply
// nor a refusal depends on the number of threads.
#pragma once

#include "service/tick/world.h"

// Processes the items from `first` up to `end`. It may change only those items and `world->batch`.
typedef void BatchFunction(World *world, void *items, int first, int end);

// Returns the value for the world's `batch_count`. With several batches, each shared index that is built on
// first use must be built before the phase that reads it.
int batches_count(World *world);

void batches_run(World *world, BatchFunction *function, void *items, int count);
