// The memory budget: one global cap on the process's memory. It starts with no limit.
//
// Work of lower priority may fill less of the budget, so that there is always room for an ordinary tick.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Each value is the number of eighths of the budget that an allocation must leave free.
typedef enum {
    PRIORITY_ALWAYS = -1, // memory that cannot be refused, and has a bound of its own
    PRIORITY_URGENT = 0,
    PRIORITY_LARGE = 1,      // a long tick, or a large request body
    PRIORITY_BACKGROUND = 2, // documents and routing indexes, and other work that can wait
} Priority;

void budget_set_limit(size_t bytes);
size_t budget_limit(void);
size_t budget_used(void);

// Whether that many more bytes would leave three eighths of the budget free. Optional work starts only then.
bool budget_has_spare(uint64_t bytes);

static inline bool budget_is_tight(void) {
    return !budget_has_spare(0);
}

// The priority of the calling thread's allocations. It starts as PRIORITY_URGENT.
Priority budget_priority(void);
void budget_set_priority(Priority priority);

// Accounts for memory that is allocated elsewhere. Returns false, and reserves nothing, if there is no room.
bool budget_reserve(Priority priority, size_t bytes);
void budget_release(size_t bytes);

// Grows `memory`, which may be NULL, as realloc does. Returns NULL if the budget or the system has no room.
void *budget_realloc(Priority priority, void *memory, size_t size, size_t new_size);

static inline void *budget_alloc(size_t size) {
    return budget_realloc(budget_priority(), NULL, 0, size);
}

// `memory` may be NULL.
void budget_free(void *memory, size_t size);
