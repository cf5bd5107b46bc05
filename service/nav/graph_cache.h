// What routes have worked out about a map's corners, kept per radius and shared between threads.
//
// An entry is a pure function of map, radius and corner. It is written once and never changed, so readers
// take no lock, and a warm cache gives the same answers as a cold one.
#pragma once

#include "service/nav/map.h"

typedef struct CachedGraph CachedGraph;

typedef enum { CACHED_BEND, CACHED_LINKS, CACHED_KINDS } CachedKind;

// It lasts as long as `arena`.
GraphCache *graph_cache_new(Work *work, Arena *arena, int corner_count);

// NULL if the system has no memory. Each is matched by a graph_cache_release.
CachedGraph *graph_cache_acquire(GraphCache *cache, double radius);
void graph_cache_release(CachedGraph *graph);

// The entry, or NULL.
const void *graph_cache_get(const CachedGraph *graph, CachedKind kind, int corner);

// Stores a copy of the entry and returns it; NULL if there is no room.
const void *graph_cache_put(CachedGraph *graph, CachedKind kind, int corner, const void *entry, size_t size);
