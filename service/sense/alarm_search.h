// Finds the first alarm of a list that concerns an agent, without testing those that are far away.
#pragma once

#include "service/base/box_tree.h"
#include "service/base/sort.h"

typedef struct {
    BoxTree tree;
    const int *first_under; // by node: the lowest item
    const Sortable *by_key;
    int count;
} AlarmSearch;

typedef struct AlarmQuery AlarmQuery;
struct AlarmQuery {
    Vec2 at;
    uint64_t key; // or 0
    int end;      // only items before this count
    bool (*accepts)(const AlarmQuery *query,
                    int item); // false unless the item's box holds `at`, or it has the key
};

// Item i covers boxes[i]. `keys` has each item with its key, and is overwritten.
const AlarmSearch *alarm_search_new(Work *work, const Box *boxes, Sortable *keys, int count);

// Returns the first item that the query accepts, or else its `end`. With a NULL search, it tests each in
// turn.
int alarm_search_first(Work *work, const AlarmSearch *search, const AlarmQuery *query);
