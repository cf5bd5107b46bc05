#include "service/brain/progress.h"

#include <stddef.h>
#include <string.h>

_Static_assert(offsetof(ActiveNode, node) == 0 && offsetof(NodeRecord, node) == 0, "both are searched alike");

// A scan of this many items is quicker than halving them.
enum { FEW = 8 };

static int node_at(const void *items, size_t size, int index) {
    return *(const int *)((const char *)items + (size_t)index * size);
}

static int index_among(const void *items, int count, size_t size, int node) {
    int low = 0, high = count;
    while (high - low > FEW) {
        int middle = (low + high) / 2;
        if (node_at(items, size, middle) < node)
            low = middle + 1;
        else
            high = middle;
    }
    while (low < high && node_at(items, size, low) < node)
        low++;
    return low;
}

// Moves the items from `from` on, so that they start at `to`.
static void move_items(void *items, int count, size_t size, int from, int to) {
    if (from != to && from < count)
        memmove((char *)items + (size_t)to * size, (char *)items + (size_t)from * size,
                (size_t)(count - from) * size);
}

int progress_index_of(const BrainProgress *progress, int node) {
    return index_among(progress->running.items, progress->running.count, sizeof(ActiveNode), node);
}

ActiveNode *progress_find(const BrainProgress *progress, int node) {
    int index = progress_index_of(progress, node);
    const ActiveNodes *list = &progress->running;
    return index < list->count && list->items[index].node == node ? &list->items[index] : NULL;
}

ActiveNode *progress_put(Work *work, BrainProgress *progress, int node) {
    ActiveNodes *list = &progress->running;
    int index = progress_index_of(progress, node);
    if (index == list->count || list->items[index].node != node) {
        PUSH(work, list, (ActiveNode){0});
        move_items(list->items, list->count - 1, sizeof(ActiveNode), index, index + 1);
        list->items[index] = (ActiveNode){.node = node, .leftover = NEVER, .changes = NONE};
    }
    return &list->items[index];
}

ActiveNode *progress_put_branch(Work *work, BrainProgress *progress, const Node *nodes, int node) {
    if (nodes[node].parent != NONE && !progress_find(progress, nodes[node].parent))
        progress_put_branch(work, progress, nodes, nodes[node].parent);
    return progress_put(work, progress, node);
}

void progress_drop(BrainProgress *progress, int first, int end) {
    int from = progress_index_of(progress, end), to = progress_index_of(progress, first);
    move_items(progress->running.items, progress->running.count, sizeof(ActiveNode), from, to);
    progress->running.count -= from - to;
}

bool progress_is_leaf(const BrainProgress *progress, const Node *nodes, int index) {
    const ActiveNode *items = progress->running.items;
    return index + 1 == progress->running.count || items[index + 1].node >= nodes[items[index].node].end;
}

ActiveNode *progress_first_leaf(const BrainProgress *progress, const Node *nodes) {
    for (int index = 0; index < progress->running.count; index++)
        if (progress_is_leaf(progress, nodes, index))
            return &progress->running.items[index];
    return NULL;
}

static int record_index(const NodeRecords *records, int node) {
    return index_among(records->items, records->count, sizeof(NodeRecord), node);
}

NodeRecord *node_records_find(const NodeRecords *records, int node) {
    int index = record_index(records, node);
    return index < records->count && records->items[index].node == node ? &records->items[index] : NULL;
}

NodeRecord *node_records_put(Work *work, NodeRecords *records, int node) {
    int index = record_index(records, node);
    if (index == records->count || records->items[index].node != node) {
        PUSH(work, records, (NodeRecord){0});
        move_items(records->items, records->count - 1, sizeof(NodeRecord), index, index + 1);
        records->items[index] = (NodeRecord){.node = node, .child = node + 1};
    }
    return &records->items[index];
}

void node_records_drop(NodeRecords *records, int first, int end) {
    int from = record_index(records, end), to = record_index(records, first);
    move_items(records->items, records->count, sizeof(NodeRecord), from, to);
    records->count -= from - to;
}
