// Holds a map's routing index, for every thread. The index may be dropped and built again at any time, since
// it changes only how fast a route is found. No job ever waits for another's build.
#pragma once

#include "service/nav/index/lookup.h"

// The cache lasts as long as `arena`. The map must already have its corners.
IndexCache *index_cache_new(Work *work, Arena *arena, const Map *map);

// Whether the map is of a kind that an index pays on. The answer depends on the map alone.
bool index_suits(const Map *map);

// Builds the index now, unless the indexes of all maps already take much memory.
void index_cache_fill(IndexCache *cache);

// Starts a build on a thread of its own, unless memory is short or another map's build is running.
void index_cache_request(IndexCache *cache);

// Returns a lookup that lasts as long as the job, or NULL if there is no index.
IndexLookup *index_cache_open(Work *work, IndexCache *cache);

// Counts steps that an index would have saved. Enough of them request a build.
void index_cache_note_search(IndexCache *cache, int64_t steps);

void index_cache_clear(IndexCache *cache);
