#include "service/nav/index/labels_build.h"

#include "service/base/memory_budget.h"
#include "service/nav/index/hub_order.h"

// A level of rooms has few places that most routes pass, and the first hubs leave only small trees. An open
// field of scattered obstacles has none: its labels would be huge, and hardly quicker than a search. The
// product of label size and tree size tells the two apart early.
enum { HOPELESS = 250000, LEAST_LABEL = 4 };

// Labels grow in step with each other, which in an arena would strand as much memory as they use.
static void free_drafts(void *subject) {
    const HubTree *tree = subject;
    for (int i = 0; i < tree->graph->vertex_count; i++)
        budget_free(tree->labels[i].entries, (size_t)tree->labels[i].capacity * sizeof(DraftEntry));
}

static void grow(Work *work, DraftLabel *label) {
    int capacity = label->capacity + label->capacity / 4 + 4;
    DraftEntry *entries =
        budget_realloc(budget_priority(), label->entries, (size_t)label->capacity * sizeof *entries,
                       (size_t)capacity * sizeof *entries);
    if (!entries)
        work_abort(work, WORK_OUT_OF_MEMORY);
    label->entries = entries;
    label->capacity = capacity;
}

// A tree of routes out from a vertex is, reversed, the routes in to a hub. Returns the count of new entries.
static int add_hub(HubTree *tree, int vertex, int hub) {
    hub_tree_grow(tree, vertex_reversed(vertex));
    const TreeNode *nodes = tree->nodes.items;
    for (int i = 0; i < tree->nodes.count; i++) {
        DraftLabel *label = &tree->labels[vertex_reversed(nodes[i].vertex)];
        if (label->count == MAX_LABEL)
            work_abort(tree->work, WORK_PAST_MEMORY_LIMIT);
        if (label->count == label->capacity)
            grow(tree->work, label);
        int next = vertex_reversed(nodes[nodes[i].parent].vertex), place = label->count++;
        label->entries[place] =
            (DraftEntry){nodes[i].cost, hub, {(uint32_t)next, (uint32_t)tree->labels[next].count - 1}};
    }
    return tree->nodes.count;
}

static Labels pack(Work *work, Arena *arena, const HubTree *tree, int entry_count) {
    int *start = NEW_IN(work, arena, int, tree->graph->vertex_count + 1);
    HubEntry *entries = NEW_IN(work, arena, HubEntry, entry_count);
    NextEntry *next = NEW_IN(work, arena, NextEntry, entry_count);
    for (int vertex = 0, count = 0; vertex < tree->graph->vertex_count; start[++vertex] = count) {
        for (int i = 0; i < tree->labels[vertex].count; i++, count++) {
            DraftEntry entry = tree->labels[vertex].entries[i];
            entries[count] = (HubEntry)entry.cost << GRAPH_VERTEX_BITS | (HubEntry)entry.hub;
            next[count] = entry.next;
        }
    }
    return (Labels){start, entries, next};
}

Labels labels_build(Work *work, Arena *arena, const Graph *graph, int most_entries,
                    const atomic_bool *unwanted) {
    HubTree *tree = hub_tree_new(work, graph);
    work_defer(work, &work->arena, free_drafts, tree);
    HubOrder order = hub_order_new(tree);
    int entry_count = 0;
    for (int hubs = 0; hub_order_choose(&order);) {
        if ((int64_t)(entry_count / graph->vertex_count + LEAST_LABEL) * order.mean_tree > HOPELESS)
            work_abort(work, WORK_PAST_MEMORY_LIMIT);
        for (int i = 0; i < order.chosen.count; i++) {
            int sector = order.chosen.items[i];
            entry_count += add_hub(tree, 2 * sector, hubs++);
            entry_count += add_hub(tree, 2 * sector + 1, hubs++);
            tree->is_hub[sector] = true;
            if (entry_count > most_entries || *unwanted)
                work_abort(work, WORK_PAST_MEMORY_LIMIT);
        }
    }
    return pack(work, arena, tree, entry_count);
}
