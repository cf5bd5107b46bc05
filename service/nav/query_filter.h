// What a kind of body may cross, and at what cost. The name is Detour's.
#pragma once

#include <stdbool.h>

enum { MAX_FILTER_KINDS = 64 };

typedef struct {
    const char *kind;
    double cost; // in place of the cost of each area or link of that kind; at least 1
} KindCost;

// A zeroed filter is a plain walker's.
typedef struct {
    const KindCost *costs;
    const char *const *forbidden; // kinds of area and link
    int cost_count, forbidden_count;
    bool flies; // only the areas that the filter names then affect the body
    bool opens_doors;
} QueryFilter;
