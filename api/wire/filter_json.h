// Reads `costs` and `forbid`, which a monster's `movement` and a batch of routes share.
#pragma once

#include "api/wire/json/reader.h"
#include "service/nav/query_filter.h"

// `path` is that of the object that has the two fields. Either may be NULL. The kinds are copied into `arena`
// and sorted, so the order in which they were written changes nothing.
void filter_read(Faults *faults, Arena *arena, const JsonPath *path, json_t *costs, json_t *forbid,
                 QueryFilter *filter);
