// A priority queue: the least key first, and of equal keys the least item.
#pragma once

#include "service/base/work.h"

typedef struct {
    double key;
    int item;
} HeapEntry;

typedef LIST(HeapEntry) Heap;

void heap_push(Work *work, Heap *heap, double key, int item);
HeapEntry heap_pop(Heap *heap);
