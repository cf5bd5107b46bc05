#include "service/base/memory_budget.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

static atomic_size_t limit = SIZE_MAX, used;
static _Thread_local Priority priority_of_thread;

void budget_set_limit(size_t bytes) {
    limit = bytes;
}

size_t budget_limit(void) {
    return limit;
}

size_t budget_used(void) {
    return used;
}

bool budget_has_spare(uint64_t bytes) {
    size_t most = limit / 8 * 5;
    return bytes <= most && used <= most - bytes;
}

Priority budget_priority(void) {
    return priority_of_thread;
}

void budget_set_priority(Priority priority) {
    priority_of_thread = priority;
}

bool budget_reserve(Priority priority, size_t bytes) {
    size_t most = priority == PRIORITY_ALWAYS ? SIZE_MAX : limit / 8 * (size_t)(8 - priority), before = used;
    do {
        if (before > most || bytes > most - before)
            return false;
    } while (!atomic_compare_exchange_weak(&used, &before, before + bytes));
    return true;
}

void budget_release(size_t bytes) {
    used -= bytes;
}

void *budget_realloc(Priority priority, void *memory, size_t size, size_t new_size) {
    if (!budget_reserve(priority, new_size - size))
        return NULL;
    void *moved = realloc(memory, new_size);
    if (!moved)
        budget_release(new_size - size);
    return moved;
}

void budget_free(void *memory, size_t size) {
    size_t held = memory ? size : 0;
    free(memory);
    budget_release(held);
}
