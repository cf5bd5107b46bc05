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
