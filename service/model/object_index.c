#include "service/model/object_index.h"

#include "service/base/hash.h"

const ObjectIndex *object_index_new(Work *work, Arena *arena, Plane plane, const Object *items, int count) {
    if (count == 0)
        return NULL;
    Box *boxes = NEW(work, Box, count);
    Sortable *keys = NEW(work, Sortable, count);
    work_spend(work, 4 * (int64_t)count);
    for (int i = 0; i < count; i++) {
        boxes[i].low = boxes[i].high = ground_of(plane, items[i].position);
        keys[i] = (Sortable){hash_wide_key(items[i].id), i};
    }
    keys = sort_by_key(work, keys, count);
    ObjectIndex index = {items, count, box_tree_build(work, arena, boxes, count),
                         COPY_TO(work, arena, keys, count)};
    return COPY_TO(work, arena, &index, 1);
}

const Object *object_index_find(Work *work, const ObjectIndex *index, uint64_t key) {
    int first = 0, count = object_index_count(index);
    for (int end = count; first < end;) {
        int middle = first + (end - first) / 2;
        if (index->by_key[middle].key < key)
            first = middle + 1;
        else
            end = middle;
    }
    const Object *found = NULL;
    for (int i = first; i < count && index->by_key[i].key == key; i++) {
        const Object *object = &index->items[index->by_key[i].item];
        work_spend(work, 1);
        if (!found || strcmp(object->id, found->id) < 0)
            found = object;
    }
    return found;
}
