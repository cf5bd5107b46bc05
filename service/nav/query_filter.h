// What a kind of body may cross, and at what cost. The name is Detour's.
#pragma once

#include "service/nav/area.h"

#include <stdbool.h>
#include <stdint.h>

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
    bool is_sound; // areas count for nothing, and a link counts as its length, either way
} QueryFilter;

bool filter_forbids(const QueryFilter *filter, const char *kind);

// Returns the filter's own cost for the kind, or else `otherwise`.
double filter_cost(const QueryFilter *filter, const char *kind, double otherwise);

// The area is NULL for plain ground.
double filter_area_cost(const QueryFilter *filter, const Area *area);
double filter_area_speed(const QueryFilter *filter, const Area *area);

// A hash of the filter, which is 0 for a plain walker's.
uint64_t filter_key(const QueryFilter *filter);
