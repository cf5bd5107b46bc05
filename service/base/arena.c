#include "service/base/arena.h"

#include "service/base/memory_budget.h"

// Under AddressSanitizer a poisoned gap follows each allocation, so that overruns inside a block are caught.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { GAP = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP = 0 };
#endif

enum {
    ALIGNMENT = 8,
    SMALLEST_BLOCK = 8 << 10,
    USUAL_BLOCK = 1 << 20,
    LARGEST_BLOCK = 16 << 20,
    GROWTH_DIVISOR = 8
};

struct ArenaBlock {
    ArenaBlock *previous;
    size_t size;
    char bytes[];
};

struct ArenaCleanup {
    ArenaCleanup *previous;
    void (*run)(void *);
    void *subject;
};

static char *add_block(Arena *arena, size_t size) {
    if (size > arena->limit - arena->reserved) {
        arena->hit_limit = true;
        return NULL;
    }
    ArenaBlock *block = budget_alloc(sizeof *block + size);
    if (!block)
        return NULL;
    block->previous = arena->blocks;
    block->size = size;
    arena->blocks = block;
    arena->reserved += size;
    ASAN_POISON_MEMORY_REGION(block->bytes, size);
    return block->bytes;
}

// A large arena's blocks go on growing, past the size at which malloc maps each on its own. Freeing those
// returns them to the system at once, where small blocks could stay resident in a heap that the next job does
// not use.
static size_t next_block_size(size_t reserved) {
    if (reserved < USUAL_BLOCK)
        return reserved < SMALLEST_BLOCK ? SMALLEST_BLOCK : reserved;
    return reserved / GROWTH_DIVISOR < USUAL_BLOCK     ? USUAL_BLOCK
           : reserved / GROWTH_DIVISOR < LARGEST_BLOCK ? reserved / GROWTH_DIVISOR
                                                       : LARGEST_BLOCK;
}

static char *take_from_new_block(Arena *arena, size_t size) {
    size_t block_size = next_block_size(arena->reserved);
    // A large allocation gets a block of its own, so that the rest of the current block is not wasted.
    if (size > block_size / 4)
        return add_block(arena, size);
    char *start = add_block(arena, block_size);
    if (start) {
        arena->next = start + size;
        arena->end = start + block_size;
    }
    return start;
}

void *arena_alloc(Arena *arena, size_t size) {
    if (size > arena->limit) {
        arena->hit_limit = true;
        return NULL;
    }
    size_t padded = (size + GAP + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    char *piece = arena->next;
    if (piece && padded <= (size_t)(arena->end - piece))
        arena->next += padded;
    else
        piece = take_from_new_block(arena, padded);
    if (piece)
        ASAN_UNPOISON_MEMORY_REGION(piece, size);
    return piece;
}

bool arena_defer(Arena *arena, void (*cleanup)(void *), void *subject) {
    ArenaCleanup *entry = arena_alloc(arena, sizeof *entry);
    if (!entry)
        return false;
    *entry = (ArenaCleanup){arena->cleanups, cleanup, subject};
    arena->cleanups = entry;
    return true;
}

void arena_release(Arena *arena) {
    for (ArenaCleanup *entry = arena->cleanups; entry; entry = entry->previous)
        entry->run(entry->subject);
    for (ArenaBlock *block = arena->blocks, *previous; block; block = previous) {
        previous = block->previous;
        budget_free(block, sizeof *block + block->size);
    }
    *arena = (Arena){.limit = arena->limit};
}
