#include "service/base/ration.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

static atomic_size_t limit = SIZE_MAX, used;
static _Thread_local Priority priority_of_thread;

void ration_set_limit(size_t bytes) {
    limit = bytes;
}

size_t ration_limit(void) {
    return limit;
}

size_t ration_used(void) {
    return used;
}

bool ration_is_tight(void) {
    return used > limit / 8 * 5;
}

Priority ration_priority(void) {
    return priority_of_thread;
}

void ration_set_priority(Priority priority) {
    priority_of_thread = priority;
}

bool ration_take(Priority priority, size_t bytes) {
    size_t most = priority == PRIORITY_ALWAYS ? SIZE_MAX : limit / 8 * (size_t)(8 - priority), before = used;
    do {
        if (before > most || bytes > most - before)
            return false;
    } while (!atomic_compare_exchange_weak(&used, &before, before + bytes));
    return true;
}

void ration_give_back(size_t bytes) {
    used -= bytes;
}

void *ration_resize(Priority priority, void *memory, size_t size, size_t new_size) {
    if (!ration_take(priority, new_size - size))
        return NULL;
    void *moved = realloc(memory, new_size);
    if (!moved)
        ration_give_back(new_size - size);
    return moved;
}

void ration_free(void *memory, size_t size) {
    if (memory)
        ration_give_back(size);
    free(memory);
}
