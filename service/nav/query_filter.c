#include "service/nav/query_filter.h"

#include "service/base/hash.h"

bool filter_forbids(const QueryFilter *filter, const char *kind) {
    for (int i = 0; i < filter->forbidden_count; i++)
        if (strcmp(filter->forbidden[i], kind) == 0)
            return true;
    return false;
}

double filter_cost(const QueryFilter *filter, const char *kind, double otherwise) {
    for (int i = 0; i < filter->cost_count; i++)
        if (strcmp(filter->costs[i].kind, kind) == 0)
            return filter->costs[i].cost;
    return otherwise;
}

static bool heeds(const QueryFilter *filter, const Area *area) {
    return area && !filter->is_sound && (!filter->flies || filter_cost(filter, area->kind, 0) > 0);
}

double filter_area_cost(const QueryFilter *filter, const Area *area) {
    return heeds(filter, area) ? filter_cost(filter, area->kind, area->cost) : 1;
}

double filter_area_speed(const QueryFilter *filter, const Area *area) {
    return heeds(filter, area) ? area->speed : 1;
}

uint64_t filter_key(const QueryFilter *filter) {
    uint64_t key = (uint64_t)(filter->flies + 2 * filter->opens_doors + 4 * filter->is_sound);
    for (int i = 0; i < filter->cost_count; i++)
        key += hash_numbers(&filter->costs[i].cost, 1,
                            hash_bytes(filter->costs[i].kind, strlen(filter->costs[i].kind), 0));
    for (int i = 0; i < filter->forbidden_count; i++)
        key += hash_bytes(filter->forbidden[i], strlen(filter->forbidden[i]), 1);
    return key;
}
