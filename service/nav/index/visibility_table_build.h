// Works out the visibility table, by looking from each corner in turn.
#pragma once

#include "service/nav/index/visibility_table.h"

// The table lives in `arena`. It is empty if it would have over `most` entries.
VisibilityTable visibility_table_build(Work *work, Arena *arena, const Map *map, const Sectors *sectors,
                                       const bool *is_dead_end, int most, const atomic_bool *unwanted);
