// An array of ints that starts as all zeros, and is allocated a page at a time. A short search on a huge map
// then costs no more than it does on a small map.
#pragma once

#include "service/base/work.h"

enum { PAGE_BITS = 9 };

typedef struct {
    int **pages;
} PagedArray;

static inline PagedArray paged_array_new(Work *work, size_t length) {
    return (PagedArray){NEW(work, int *, (length >> PAGE_BITS) + 1)};
}

static inline int *paged_array_at(Work *work, PagedArray array, int index) {
    int **page = &array.pages[index >> PAGE_BITS];
    if (!*page)
        *page = NEW(work, int, 1 << PAGE_BITS);
    return *page + (index & ((1 << PAGE_BITS) - 1));
}

// The copy has every page, so that threads may read it together.
static inline PagedArray paged_array_copy(Work *work, Arena *arena, PagedArray array, size_t length) {
    size_t count = (length >> PAGE_BITS) + 1;
    int **pages = NEW_IN(work, arena, int *, count), *zeros = NEW_IN(work, arena, int, 1 << PAGE_BITS);
    for (size_t i = 0; i < count; i++)
        pages[i] = array.pages[i] ? COPY_TO(work, arena, array.pages[i], 1 << PAGE_BITS) : zeros;
    return (PagedArray){pages};
}
