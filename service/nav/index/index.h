// The routing index: all that is worked out ahead, so that a point's route with every door open takes no
// search. Any thread may read it.
#pragma once

#include "service/nav/index/labels.h"
#include "service/nav/index/visibility_table.h"

typedef struct {
    const Map *map;
    Sectors sectors;
    Labels labels;
    VisibilityTable table;
} Index;

// The index lives in `arena`. Aborts the job if the index would be too large, or once it is `unwanted`.
Index index_build(Work *work, Arena *arena, const Map *map, const atomic_bool *unwanted);
