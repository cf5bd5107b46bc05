// A stable radix sort on 64-bit keys, which has no comparisons to mispredict. It skips the bytes that all
// keys share.
#pragma once

#include "service/base/work.h"

typedef struct {
    uint64_t key;
    int item;
} Sortable;

// A qsort comparator for an array of ints.
static inline int compare_ints(const void *a, const void *b) {
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

// Returns the sorted array, which is either `items` or in the job's arena. `items` is overwritten either way.
Sortable *sort_by_key(Work *work, Sortable *items, int count);
