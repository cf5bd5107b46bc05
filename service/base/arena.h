// Memory that is handed out piece by piece and given back all at once.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;
typedef struct ArenaCleanup ArenaCleanup;

// Start one as (Arena){.limit = bytes}.
typedef struct {
    size_t limit;
    size_t reserved;
    bool hit_limit;
    char *next, *end;
    ArenaBlock *blocks;
    ArenaCleanup *cleanups;
} Arena;

// Uninitialised memory, or NULL past the limit or when the process has none.
void *arena_alloc(Arena *arena, size_t size);

// Has arena_release call `cleanup(subject)`, newest first. False if there is no room to note it.
bool arena_defer(Arena *arena, void (*cleanup)(void *), void *subject);

// Leaves the arena empty and ready for use.
void arena_release(Arena *arena);
