#include "service/nav/graph_cache.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_RADII = 32, MAX_BYTES = 256 << 20 };

struct CachedGraph {
    GraphCache *cache;
    double radius;
    atomic_int users;
    atomic_size_t bytes;
    _Atomic(void *) entries[];
};

struct GraphCache {
    pthread_mutex_t lock;
    size_t entry_count;
    atomic_size_t bytes;
    int graph_count;
    CachedGraph *graphs[MAX_RADII]; // the most recently used first
};

static void destroy(void *subject) {
    GraphCache *cache = subject;
    for (int i = 0; i < cache->graph_count; i++)
        graph_cache_release(cache->graphs[i]);
    pthread_mutex_destroy(&cache->lock);
}

GraphCache *graph_cache_new(Work *work, Arena *arena, int corner_count) {
    GraphCache *cache = NEW_IN(work, arena, GraphCache, 1);
    pthread_mutex_init(&cache->lock, NULL);
    cache->entry_count = (size_t)corner_count * CACHED_KINDS;
    work_defer(work, arena, destroy, cache);
    return cache;
}

static CachedGraph *take_out(GraphCache *cache, int index) {
    CachedGraph *graph = cache->graphs[index];
    for (cache->graph_count--; index < cache->graph_count; index++)
        cache->graphs[index] = cache->graphs[index + 1];
    return graph;
}

static CachedGraph *new_graph(GraphCache *cache, double radius) {
    size_t size = sizeof(CachedGraph) + cache->entry_count * sizeof(void *);
    CachedGraph *graph = calloc(1, size);
    if (graph) {
        graph->cache = cache;
        graph->radius = radius;
        graph->users = 1;
        graph->bytes = size;
        cache->bytes += size;
    }
    return graph;
}

CachedGraph *graph_cache_acquire(GraphCache *cache, double radius) {
    CachedGraph *graph = NULL, *evicted = NULL;
    pthread_mutex_lock(&cache->lock);
    for (int i = 0; i < cache->graph_count && !graph; i++)
        if (cache->graphs[i]->radius == radius)
            graph = take_out(cache, i);
    if (!graph)
        graph = new_graph(cache, radius);
    if (graph) {
        if (cache->graph_count == MAX_RADII || (cache->graph_count > 0 && cache->bytes >= MAX_BYTES))
            evicted = take_out(cache, cache->graph_count - 1);
        for (int i = cache->graph_count++; i > 0; i--)
            cache->graphs[i] = cache->graphs[i - 1];
        cache->graphs[0] = graph;
        graph->users++;
    }
    pthread_mutex_unlock(&cache->lock);
    graph_cache_release(evicted);
    return graph;
}

void graph_cache_release(CachedGraph *graph) {
    if (!graph || --graph->users > 0)
        return;
    for (size_t i = 0; i < graph->cache->entry_count; i++)
        free(graph->entries[i]);
    graph->cache->bytes -= graph->bytes;
    free(graph);
}

const void *graph_cache_get(const CachedGraph *graph, CachedKind kind, int corner) {
    return atomic_load_explicit(&graph->entries[(size_t)corner * CACHED_KINDS + kind], memory_order_acquire);
}

const void *graph_cache_put(CachedGraph *graph, CachedKind kind, int corner, const void *entry, size_t size) {
    void *copy = graph->cache->bytes < MAX_BYTES ? malloc(size) : NULL, *earlier = NULL;
    if (!copy)
        return NULL;
    memcpy(copy, entry, size);
    if (!atomic_compare_exchange_strong(&graph->entries[(size_t)corner * CACHED_KINDS + kind], &earlier,
                                        copy)) {
        free(copy);
        return earlier;
    }
    graph->bytes += size;
    graph->cache->bytes += size;
    return copy;
}
