// Pruned landmark labelling: each hub in turn is added to the labels of all that no earlier hub covers.
#pragma once

#include "service/nav/index/labels.h"

// The labels live in `arena`. Aborts the job if they would have over `most_entries`, or once they are
// `unwanted`.
Labels labels_build(Work *work, Arena *arena, const Graph *graph, int most_entries,
                    const atomic_bool *unwanted);
