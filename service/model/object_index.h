// Finds objects by position and by id. A map has an index of its markers, and a tick has one of its objects.
#pragma once

#include "service/base/box_tree.h"
#include "service/base/sort.h"
#include "service/model/object.h"

typedef struct ObjectIndex {
    const Object *items;
    int count;
    BoxTree tree;           // on the ground plane
    const Sortable *by_key; // sorted by the hash_wide_key of the id
} ObjectIndex;

// The index lives in `arena`, and points to `items`. Returns NULL if there are none.
const ObjectIndex *object_index_new(Work *work, Arena *arena, Plane plane, const Object *items, int count);

// `index` may be NULL. Returns NULL if no id has that key; if several have, the lowest id.
const Object *object_index_find(Work *work, const ObjectIndex *index, uint64_t key);

static inline int object_index_count(const ObjectIndex *index) {
    return index ? index->count : 0;
}
