// Each round samples trees of routes that are still uncovered, and picks greedily the sectors that cover
// most. As hubs are added the trees shrink, so more of them fit in a sample, and it stays a fair one.
#include "service/nav/index/hub_order.h"

#include "service/base/hash.h"

// Nodes in a sample, for each vertex of the graph.
enum { SAMPLE_SIZE = 3 };

// A round ends when the best sector that is left is worth less than this share of its first.
#define ROUND_SHARE 0.0625

HubOrder hub_order_new(HubTree *tree) {
    int count = tree->graph->vertex_count;
    HubOrder order = {tree, .first_of_sector = NEW(tree->work, int, count / 2),
                      .roots = NEW(tree->work, int, count)};
    for (int i = 0; i < count; i++) {
        int other = (int)(hash_number(0, (uint64_t)i) % (uint64_t)(i + 1));
        order.roots[i] = order.roots[other];
        order.roots[other] = i;
    }
    order.samples.capacity = (SAMPLE_SIZE + 1) * count;
    order.samples.items = work_bytes(tree->work, (size_t)order.samples.capacity * sizeof(Sample));
    return order;
}

static void add_tree(HubOrder *order) {
    Work *work = order->tree->work;
    const TreeNode *nodes = order->tree->nodes.items;
    int count = order->tree->nodes.count, first = order->samples.count;
    order->places.count = order->free_places.count = 0;
    for (int i = 0; i < count; i++) {
        PUSH(work, &order->places, 1);
        PUSH(work, &order->free_places, 0);
    }
    // Each node's place holds its span until it is given its place.
    int *places = order->places.items, *free_places = order->free_places.items;
    for (int i = count - 1; i > 0; i--)
        places[nodes[i].parent] += places[i];
    for (int i = 0; i < count; i++) {
        int span = places[i], sector = nodes[i].vertex / 2;
        places[i] = i == 0 ? first : free_places[nodes[i].parent];
        free_places[nodes[i].parent] += span;
        free_places[i] = places[i] + 1;
        order->samples.items[places[i]] = (Sample){sector, i == 0 ? NONE : places[nodes[i].parent], span,
                                                   span, order->first_of_sector[sector]};
        order->first_of_sector[sector] = places[i];
    }
    order->samples.count += count;
}

// Returns whether the sample has every tree there is.
static bool take_sample(HubOrder *order) {
    int count = order->tree->graph->vertex_count, tried = 0, trees = 0;
    order->samples.count = 0;
    for (int sector = 0; sector < count / 2; sector++)
        order->first_of_sector[sector] = NONE;
    for (; tried < count && order->samples.count + count <= order->samples.capacity; tried++) {
        int root = order->roots[order->next_root];
        order->next_root = (order->next_root + 1) % count;
        if (!order->tree->is_hub[root / 2]) {
            hub_tree_grow(order->tree, root);
            add_tree(order);
            trees++;
        }
    }
    order->mean_tree = trees > 0 ? order->samples.count / trees : 0;
    return tried == count;
}

// A sector near the root of a sampled tree only seems useful, so its best tree hardly counts.
static double worth_of(const HubOrder *order, int sector) {
    double sum = 0, most = 0;
    for (int place = order->first_of_sector[sector]; place != NONE;
         place = order->samples.items[place].next_of_sector) {
        work_spend(order->tree->work, 1);
        sum += order->samples.items[place].uncovered;
        most = max_of(most, order->samples.items[place].uncovered);
    }
    return sum - most * (1 - 1.0 / 16);
}

static void cover(HubOrder *order, int sector) {
    Sample *samples = order->samples.items;
    for (int place = order->first_of_sector[sector]; place != NONE; place = samples[place].next_of_sector) {
        int covered = samples[place].uncovered;
        for (int above = samples[place].parent; covered > 0 && above != NONE; above = samples[above].parent)
            samples[above].uncovered -= covered;
        for (int below = place; below < place + samples[place].span;) {
            int step = samples[below].uncovered > 0 ? 1 : samples[below].span;
            samples[below].uncovered = 0;
            below += step;
        }
    }
}

bool hub_order_choose(HubOrder *order) {
    Work *work = order->tree->work;
    bool is_whole = take_sample(order);
    Heap *candidates = &order->candidates;
    candidates->count = order->chosen.count = 0;
    for (int sector = 0; sector < order->tree->graph->vertex_count / 2; sector++)
        if (order->first_of_sector[sector] != NONE)
            heap_push(work, candidates, -worth_of(order, sector), sector);
    double least = is_whole || candidates->count == 0 ? 0 : -candidates->items[0].key * ROUND_SHARE;
    // Worth only falls, so a sector that is still the best when it is weighed again is the best.
    while (candidates->count > 0 && -candidates->items[0].key >= least) {
        HeapEntry best = heap_pop(candidates);
        double worth = worth_of(order, best.item);
        if (worth < -best.key) {
            heap_push(work, candidates, -worth, best.item);
        } else {
            PUSH(work, &order->chosen, best.item);
            cover(order, best.item);
        }
    }
    return order->chosen.count > 0;
}
