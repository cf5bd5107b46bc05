#include "service/base/heap.h"

static bool before(HeapEntry a, HeapEntry b) {
    return a.key < b.key || (a.key == b.key && a.item < b.item);
}

void heap_push(Work *work, Heap *heap, double key, int item) {
    HeapEntry entry = {key, item};
    PUSH(work, heap, entry);
    int at = heap->count - 1;
    for (; at > 0 && before(entry, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = entry;
}

static void sink(Heap *heap, int at, HeapEntry entry) {
    for (int child = 2 * at + 1; child < heap->count; child = 2 * at + 1) {
        if (child + 1 < heap->count && before(heap->items[child + 1], heap->items[child]))
            child++;
        if (!before(heap->items[child], entry))
            break;
        heap->items[at] = heap->items[child];
        at = child;
    }
    heap->items[at] = entry;
}

HeapEntry heap_pop(Heap *heap) {
    HeapEntry least = heap->items[0];
    heap->count--;
    sink(heap, 0, heap->items[heap->count]);
    return least;
}

void heap_restore(Heap *heap) {
    for (int at = heap->count / 2 - 1; at >= 0; at--)
        sink(heap, at, heap->items[at]);
}
