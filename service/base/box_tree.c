#include "service/base/box_tree.h"

enum { LEAF_SIZE = 4 };

typedef struct {
    double centre[2];
    int item, layer;
} BoxEntry;

typedef struct {
    const Box *boxes;
    BoxEntry *entries;
    BoxNode *nodes;
    int node_count;
    uint64_t random;
} BoxTreeBuilder;

// Ties are broken by item number, so that many items on one spot still split evenly and deterministically.
static bool before(const BoxEntry *a, const BoxEntry *b, int axis) {
    return (a->centre[axis] < b->centre[axis]) | ((a->centre[axis] == b->centre[axis]) & (a->item < b->item));
}

static void swap(BoxEntry *a, BoxEntry *b) {
    BoxEntry kept = *a;
    *a = *b;
    *b = kept;
}

// Quickselect: moves the smaller entries of low..high before `middle`. The partition swaps every entry,
// needed or not, which is quicker than a mispredicted branch.
static void split_at(BoxTreeBuilder *builder, int low, int high, int middle, int axis) {
    BoxEntry *entries = builder->entries;
    while (low < high) {
        builder->random = builder->random * 6364136223846793005U + 1442695040888963407U;
        swap(&entries[low + (int)((builder->random >> 32) * (uint64_t)(high - low + 1) >> 32)],
             &entries[high]);
        BoxEntry pivot = entries[high];
        int boundary = low;
        for (int i = low; i < high; i++) {
            bool is_before = before(&entries[i], &pivot, axis);
            swap(&entries[i], &entries[boundary]);
            boundary += is_before;
        }
        swap(&entries[boundary], &entries[high]);
        if (boundary == middle || boundary == middle - 1)
            return;
        low = boundary < middle ? boundary + 1 : low;
        high = boundary < middle ? high : boundary - 1;
    }
}

// Returns how many entries the first child takes.
static int split(BoxTreeBuilder *builder, int first, int count) {
    const BoxEntry *entries = builder->entries + first;
    int half = 1;
    if (entries[0].layer != entries[count - 1].layer) {
        while (entries[half].layer == entries[0].layer)
            half++;
        return half;
    }
    Box centres = EMPTY_BOX;
    for (int i = 0; i < count; i++)
        centres = box_with(centres, (Vec2){entries[i].centre[0], entries[i].centre[1]});
    Vec2 size = vec2_sub(centres.high, centres.low);
    split_at(builder, first, first + count - 1, first + count / 2, size.y > size.x);
    return count / 2;
}

static int build(BoxTreeBuilder *builder, int first, int count) {
    int index = builder->node_count++;
    BoxNode node = {EMPTY_BOX, first, count, 0};
    if (count > LEAF_SIZE) {
        int half = split(builder, first, count);
        build(builder, first, half);
        node.second = build(builder, first + half, count - half);
        node.box = box_union(builder->nodes[index + 1].box, builder->nodes[node.second].box);
    }
    for (int i = first; !node.second && i < first + count; i++)
        node.box = box_union(node.box, builder->boxes[builder->entries[i].item]);
    builder->nodes[index] = node;
    return index;
}

static int nodes_for(int count) {
    return count <= LEAF_SIZE ? 1 : 1 + nodes_for(count / 2) + nodes_for(count - count / 2);
}

BoxTree box_tree_build(Work *work, Arena *arena, const Box *boxes, int count) {
    return box_tree_build_layered(work, arena, boxes, NULL, count);
}

BoxTree box_tree_build_layered(Work *work, Arena *arena, const Box *boxes, const int *layers, int count) {
    if (count == 0)
        return (BoxTree){0};
    int starts[MAX_LAYERS + 1] = {0, layers ? 0 : count}, most_nodes = 0;
    for (int i = 0; layers && i < count; i++)
        starts[layers[i] + 1]++;
    for (int layer = 1; layer <= MAX_LAYERS; layer++) {
        most_nodes += starts[layer] > 0 ? 1 + nodes_for(starts[layer]) : 0;
        starts[layer] += starts[layer - 1];
    }
    BoxTreeBuilder builder = {boxes, work_bytes(work, (size_t)count * sizeof(BoxEntry)),
                              .nodes = NEW_IN(work, arena, BoxNode, most_nodes)};
    for (int i = 0; i < count; i++) {
        int layer = layers ? layers[i] : 0;
        builder.entries[starts[layer]++] =
            (BoxEntry){{boxes[i].low.x + boxes[i].high.x, boxes[i].low.y + boxes[i].high.y}, i, layer};
    }
    build(&builder, 0, count);
    int *items = NEW_IN(work, arena, int, count);
    for (int i = 0; i < count; i++)
        items[i] = builder.entries[i].item;
    return (BoxTree){builder.nodes, items, builder.node_count};
}

static void append_tree(BoxNode *nodes, int *items, const BoxTree *tree, int first_node, int first_item) {
    for (int i = 0; i < tree->node_count; i++) {
        BoxNode node = tree->nodes[i];
        nodes[first_node + i] = (BoxNode){node.box, first_item + node.first, node.count,
                                          node.second ? first_node + node.second : 0};
    }
    for (int i = 0; i < tree->nodes->count; i++)
        items[first_item + i] = first_item + tree->items[i];
}

BoxTree box_tree_join(Work *work, Arena *arena, const BoxTree *first, const BoxTree *second) {
    if (second->node_count == 0)
        return *first;
    int node_count = 1 + first->node_count + second->node_count,
        count = first->nodes->count + second->nodes->count;
    BoxNode *nodes = work_bytes_in(work, arena, (size_t)node_count * sizeof *nodes);
    int *items = work_bytes_in(work, arena, (size_t)count * sizeof *items);
    nodes[0] = (BoxNode){box_union(first->nodes->box, second->nodes->box), 0, count, 1 + first->node_count};
    append_tree(nodes, items, first, 1, 0);
    append_tree(nodes, items, second, nodes[0].second, first->nodes->count);
    return (BoxTree){nodes, items, node_count};
}

void box_scan_begin(BoxScan *scan, Work *work, const BoxTree *tree, Segment segment, double reach) {
    scan->work = work;
    scan->tree = tree;
    scan->bounds = box_grown(box_around(segment), reach);
    scan->start = segment.from;
    scan->normal = vec2_left_normal(segment.from, segment.to);
    scan->reach = reach;
    scan->next_item = scan->end_item = 0;
    scan->stack[0] = 0;
    scan->stack_count = tree->node_count > 0;
}

void box_scan_begin_in(BoxScan *scan, Work *work, const BoxTree *tree, Box box) {
    box_scan_begin(scan, work, tree, (Segment){box.low, box.low}, 0);
    scan->bounds = box;
}

static bool may_reach(const BoxScan *scan, Box box) {
    if (!boxes_overlap(box, scan->bounds))
        return false;
    Vec2 half = vec2_scale(vec2_sub(box.high, box.low), 0.5);
    double aside = vec2_dot(scan->normal, vec2_add(vec2_sub(box.low, scan->start), half));
    return fabs(aside) <= scan->reach + fabs(scan->normal.x) * half.x + fabs(scan->normal.y) * half.y;
}

int box_scan_next(BoxScan *scan) {
    int steps = 1;
    while (scan->next_item == scan->end_item && scan->stack_count > 0) {
        int index = scan->stack[--scan->stack_count];
        const BoxNode *node = &scan->tree->nodes[index];
        steps++;
        if (!may_reach(scan, node->box))
            continue;
        if (node->second) {
            scan->stack[scan->stack_count++] = node->second;
            scan->stack[scan->stack_count++] = index + 1;
        } else {
            scan->next_item = node->first;
            scan->end_item = node->first + node->count;
        }
    }
    work_spend(scan->work, steps);
    return scan->next_item < scan->end_item ? scan->tree->items[scan->next_item++] : -1;
}

double box_entry(Box box, Segment way) {
    Span x = span_between(way.from.x, way.to.x - way.from.x, box.low.x, box.high.x);
    Span y = span_between(way.from.y, way.to.y - way.from.y, box.low.y, box.high.y);
    double enter = max_of(max_of(x.enter, y.enter), 0);
    return enter <= min_of(min_of(x.leave, y.leave), 1) ? enter : INFINITY;
}

GridLayout box_divide(Box box, double cells, double min_size) {
    Vec2 size = vec2_sub(box.high, box.low);
    double side = max_of(max_of(sqrt(size.x * size.y / cells), box_longer_side(box) / cells), min_size);
    return (GridLayout){box.low, side, 1 / side, (int)(size.x / side) + 1, (int)(size.y / side) + 1};
}
