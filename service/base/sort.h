// Sorting by whole numbers, with no comparisons for the processor to guess wrong.
#pragma once

#include "service/base/work.h"

typedef struct {
    uint64_t key;
    int item;
} Sortable;

// Equal keys keep their order. The result may be in `items`, which is used up, or in the job's arena.
Sortable *sort_by_key(Work *work, Sortable *items, int count);
