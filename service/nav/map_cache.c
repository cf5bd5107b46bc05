// All maps share one table, so that one bound covers them and an idle map's entries give way.
//
// The policy is 2Q. Obstacles that move make a new entry on every tick, so only a few entries that have never
// been reused are kept. The hashes of dropped entries are remembered, and an entry that is built again counts
// as reused. Otherwise the least recently used entry goes first.
#include "service/nav/map_cache.h"

#include "service/base/hash.h"
#include "service/base/memory_budget.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MAX_ENTRIES = 256, MAX_UNPROVEN = 6, GHOSTS = 2048 };

// The entries together also stay within an eighth of the memory budget.
#define MAX_BYTES ((size_t)128 << 20)

struct MapCache {
    int entry_count; // under the table's lock
};

typedef struct {
    Arena arena; // holds the entry itself too
    atomic_int references;
    Bytes key;
    const void *data;
} Entry;

typedef struct {
    uint64_t hash;
    MapCache *cache;
    MapCacheBuild *build;
    Entry *entry;
    bool is_reused;
} Slot;

static struct {
    pthread_mutex_t lock;
    Slot slots[MAX_ENTRIES + 1]; // least recently used first
    int count;
    size_t bytes;
    uint64_t ghosts[GHOSTS];
} table = {.lock = PTHREAD_MUTEX_INITIALIZER};

// Entries that have left the table, and are to be released once its lock is free.
typedef struct {
    Entry *items[MAX_ENTRIES + 1];
    int count;
} Dropped;

static void release_entry(void *subject) {
    Entry *entry = subject;
    if (atomic_fetch_sub(&entry->references, 1) > 1)
        return;
    Arena arena = entry->arena;
    arena_release(&arena);
}

static Slot take_slot(int index) {
    Slot slot = table.slots[index];
    table.count--;
    memmove(&table.slots[index], &table.slots[index + 1], (size_t)(table.count - index) * sizeof slot);
    return slot;
}

static void drop_slot(int index, Dropped *dropped) {
    Slot slot = take_slot(index);
    slot.cache->entry_count--;
    table.bytes -= slot.entry->arena.reserved;
    table.ghosts[slot.hash % GHOSTS] = slot.hash;
    dropped->items[dropped->count++] = slot.entry;
}

static void unlock_and_release(const Dropped *dropped) {
    pthread_mutex_unlock(&table.lock);
    for (int i = 0; i < dropped->count; i++)
        release_entry(dropped->items[i]);
}

void map_cache_clear(MapCache *cache) {
    Dropped dropped = {.count = 0};
    pthread_mutex_lock(&table.lock);
    for (int i = table.count - 1; cache->entry_count > 0; i--)
        if (table.slots[i].cache == cache)
            drop_slot(i, &dropped);
    unlock_and_release(&dropped);
}

static void destroy(void *cache) {
    map_cache_clear(cache);
}

MapCache *map_cache_new(Work *work, Arena *arena) {
    MapCache *cache = NEW_IN(work, arena, MapCache, 1);
    work_defer(work, arena, destroy, cache);
    return cache;
}

static int find_slot(Slot wanted) {
    for (int i = table.count - 1; i >= 0; i--)
        if (table.slots[i].hash == wanted.hash && table.slots[i].cache == wanted.cache &&
            table.slots[i].build == wanted.build)
            return i;
    return NONE;
}

// Returns a reference to the entry, or NULL. Keys may be long, so they are compared outside the lock.
static Entry *find_entry(Slot wanted, Bytes key) {
    Entry *entry = NULL;
    pthread_mutex_lock(&table.lock);
    int index = find_slot(wanted);
    if (index != NONE) {
        Slot slot = take_slot(index);
        slot.is_reused = true;
        table.slots[table.count++] = slot;
        entry = slot.entry;
        entry->references++;
    }
    pthread_mutex_unlock(&table.lock);
    if (!entry || bytes_equal(entry->key, key))
        return entry;
    release_entry(entry);
    return NULL;
}

static void keep_entry(Slot slot) {
    size_t most = budget_limit() / 8 < MAX_BYTES ? budget_limit() / 8 : MAX_BYTES;
    if (slot.entry->arena.reserved > most || budget_is_tight())
        return;
    Dropped dropped = {.count = 0};
    pthread_mutex_lock(&table.lock);
    if (find_slot(slot) == NONE) {
        slot.is_reused = table.ghosts[slot.hash % GHOSTS] == slot.hash;
        slot.entry->references++;
        slot.cache->entry_count++;
        table.bytes += slot.entry->arena.reserved;
        table.slots[table.count++] = slot;
    }
    for (int i = table.count - 1, unproven = 0; i >= 0; i--)
        if (!table.slots[i].is_reused && ++unproven > MAX_UNPROVEN)
            drop_slot(i, &dropped);
    while (table.count > MAX_ENTRIES || table.bytes > most)
        drop_slot(0, &dropped);
    unlock_and_release(&dropped);
}

typedef struct {
    Entry *entry;
    Bytes key;
    MapCacheBuild *build;
    void *context;
} Build;

static void run_build(Work *work, void *context) {
    const Build *build = context;
    Entry *entry = build->entry;
    entry->key =
        (Bytes){work_copy_to(work, &entry->arena, build->key.data, build->key.size), build->key.size};
    entry->data = build->build(work, &entry->arena, build->context);
}

// Returns an empty entry with one reference.
static Entry *new_entry(Work *work) {
    Arena arena = {.limit = work->arena.limit};
    Entry *entry = arena_alloc(&arena, sizeof *entry);
    if (!entry)
        work_abort(work, WORK_OUT_OF_MEMORY);
    *entry = (Entry){.arena = arena, .references = 1};
    return entry;
}

const void *map_cache_get_for(Work *work, Arena *holder, const Map *map, Bytes key, MapCacheBuild *build,
                              void *context) {
    Slot slot = {hash_bytes(key.data, key.size, 0), map->cache, .build = build};
    Entry *found = find_entry(slot, key);
    slot.entry = found ? found : new_entry(work);
    work_defer(work, holder, release_entry, slot.entry);
    if (!found)
        work_run_stage(work, run_build, &(Build){slot.entry, key, build, context});
    if (!found && map->cache)
        keep_entry(slot);
    return slot.entry->data;
}

const void *map_cache_get(Work *work, const Map *map, Bytes key, MapCacheBuild *build, void *context) {
    return map_cache_get_for(work, &work->arena, map, key, build, context);
}
