#include "service/sense/alarm_search.h"

#include <limits.h>

static int lower_of(int a, int b) {
    return a < b ? a : b;
}

const AlarmSearch *alarm_search_new(Work *work, const Box *boxes, Sortable *keys, int count) {
    AlarmSearch *search = NEW(work, AlarmSearch, 1);
    BoxTree tree = box_tree_build(work, &work->arena, boxes, count);
    int *first = NEW(work, int, tree.node_count);
    for (int index = tree.node_count - 1; index >= 0; index--) {
        const BoxNode *node = &tree.nodes[index];
        first[index] = node->second ? lower_of(first[index + 1], first[node->second]) : INT_MAX;
        for (int i = 0; !node->second && i < node->count; i++)
            first[index] = lower_of(first[index], tree.items[node->first + i]);
    }
    *search = (AlarmSearch){tree, first, sort_by_key(work, keys, count), count};
    return search;
}

static int first_under(Work *work, const AlarmSearch *search, const AlarmQuery *query, int index, int best) {
    const BoxNode *node = &search->tree.nodes[index];
    work_spend(work, 1);
    if (search->first_under[index] >= best || !boxes_overlap(node->box, (Box){query->at, query->at}))
        return best;
    if (node->second) {
        bool is_second_sooner = search->first_under[node->second] < search->first_under[index + 1];
        best = first_under(work, search, query, is_second_sooner ? node->second : index + 1, best);
        return first_under(work, search, query, is_second_sooner ? index + 1 : node->second, best);
    }
    for (int i = 0; i < node->count; i++) {
        int item = search->tree.items[node->first + i];
        if (item < best && query->accepts(query, item))
            best = item;
    }
    return best;
}

// The sort is stable, so items of one key are in order.
static int first_with_key(Work *work, const AlarmSearch *search, const AlarmQuery *query) {
    const Sortable *sorted = search->by_key;
    int low = 0;
    for (int high = search->count; low < high;) {
        int middle = (low + high) / 2;
        if (sorted[middle].key < query->key)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < search->count && sorted[low].key == query->key && sorted[low].item < query->end; low++) {
        work_spend(work, 1);
        if (query->accepts(query, sorted[low].item))
            return sorted[low].item;
    }
    return query->end;
}

int alarm_search_first(Work *work, const AlarmSearch *search, const AlarmQuery *query) {
    if (search)
        return first_under(work, search, query, 0,
                           query->key ? first_with_key(work, search, query) : query->end);
    int item = 0;
    while (item < query->end && !query->accepts(query, item))
        item++;
    work_spend(work, 2 * (int64_t)item);
    return item;
}
