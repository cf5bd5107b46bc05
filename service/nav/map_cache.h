// A cache of immutable data that is built from a stored map, for every thread. An entry may be dropped at any
// time, so the cache changes only how fast a reply comes. No job ever waits for another's build.
#pragma once

#include "service/base/bytes.h"
#include "service/nav/map.h"

// Returns the data, which must lie in `arena` and may point into the stored map. The Work's own arena is
// scratch memory, which is freed when the build ends.
typedef const void *MapCacheBuild(Work *work, Arena *arena, void *context);

// The cache lasts as long as `arena`. Copies of the map, and maps derived from it, share it.
MapCache *map_cache_new(Work *work, Arena *arena);

// Returns what `build` makes for that key. It lasts as long as the job. Keys of different `build` functions
// never match. The key must cover all that the data depends on but the stored map, so it may need the map's
// `obstacles_key` and `doors_key`. When memory is short every call builds, so ask once in a job.
const void *map_cache_get(Work *work, const Map *map, Bytes key, MapCacheBuild *build, void *context);

// Like map_cache_get, but the data lasts as long as `holder`. So one entry may point into another.
const void *map_cache_get_for(Work *work, Arena *holder, const Map *map, Bytes key, MapCacheBuild *build,
                              void *context);

void map_cache_clear(MapCache *cache);
