#include "service/nav/routing/tangent_cache.h"

#include "service/nav/walls.h"

// A job of a few routes would spend more on clearing the set than the set saves.
enum { SLOT_BITS = 13, TESTS_BEFORE_CACHING = 256 };

const Wall *tangent_find_obstruction(TangentCache *cache, Turn from, Turn to, Vec2 heading) {
    uint64_t key =
        (2 * (uint64_t)from.edge + (from.side > 0) + 1) << 32 | (2 * (uint64_t)to.edge + (to.side > 0));
    uint64_t *slot = cache->clear && from.edge != NONE && to.edge != NONE
                         ? &cache->clear[key * 0x9e3779b97f4a7c15U >> (64 - SLOT_BITS)]
                         : NULL;
    if (slot && *slot == key)
        return NULL;
    if (!cache->clear && ++cache->test_count == TESTS_BEFORE_CACHING)
        cache->clear = NEW(cache->work, uint64_t, 1 << SLOT_BITS);
    const Wall *wall = walls_find_obstruction(
        cache->work, cache->map, tangent_segment(from, to, heading, cache->radius), cache->radius);
    if (slot && !wall)
        *slot = key;
    return wall;
}
