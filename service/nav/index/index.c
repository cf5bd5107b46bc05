#include "service/nav/index/index.h"

#include "service/nav/index/labels_build.h"
#include "service/nav/index/visibility_table_build.h"

enum { MAX_LABEL_ENTRIES = 16 << 20, MAX_TABLE_ENTRIES = 8 << 20 };

Index index_build(Work *work, Arena *arena, const Map *map, const atomic_bool *unwanted) {
    Index index = {.map = map, .sectors = sectors_build(work, arena, map)};
    Graph graph = graph_build(work, map, &index.sectors, unwanted);
    index.labels = labels_build(work, arena, &graph, MAX_LABEL_ENTRIES, unwanted);
    index.table = visibility_table_build(work, arena, map, &index.sectors, graph_find_dead_ends(work, &graph),
                                         MAX_TABLE_ENTRIES, unwanted);
    return index;
}
