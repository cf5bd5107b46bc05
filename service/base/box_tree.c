#include "service/base/box_tree.h"

#include "service/base/hash.h"

enum { LEAF_SIZE = 4, BY_LAYER = 2 };

typedef struct {
    double centre[2];
    int item, layer;
} Entry;

typedef struct {
    const Box *boxes;
    Entry *entries;
    BoxNode *nodes;
    int node_count;
} Builder;

// Ties go by item, so that a pile on one spot is still split evenly, and in order.
static bool before(const Entry *a, const Entry *b, int axis) {
    if (axis == BY_LAYER)
        return a->layer != b->layer ? a->layer < b->layer : a->item < b->item;
    return a->centre[axis] < b->centre[axis] || (a->centre[axis] == b->centre[axis] && a->item < b->item);
}

// Quickselect: leaves the lesser entries of low..high before `middle`.
static void split_at(Entry *entries, int low, int high, int middle, int axis) {
    while (low < high) {
        Entry pivot =
            entries[low + (int)(hash_number((uint64_t)low, (uint64_t)high) % (uint64_t)(high - low))];
        int left = low, right = high;
        while (left <= right) {
            while (before(&entries[left], &pivot, axis))
                left++;
            while (before(&pivot, &entries[right], axis))
                right--;
            if (left <= right) {
                Entry swapped = entries[left];
                entries[left++] = entries[right];
                entries[right--] = swapped;
            }
        }
        if (middle <= right)
            high = right;
        else if (middle >= left)
            low = left;
        else
            return;
    }
}

static int build(Builder *builder, int first, int count) {
    int index = builder->node_count++;
    BoxNode node = {EMPTY_BOX, first, count, 0};
    bool one_layer = true;
    for (int i = first; i < first + count; i++) {
        one_layer &= builder->entries[i].layer == builder->entries[first].layer;
        node.box = box_joined(node.box, builder->boxes[builder->entries[i].item]);
    }
    if (count > LEAF_SIZE) {
        Vec2 size = vec2_sub(node.box.high, node.box.low);
        int half = count / 2;
        split_at(builder->entries, first, first + count - 1, first + half,
                 one_layer ? size.y > size.x : BY_LAYER);
        build(builder, first, half);
        node.second = build(builder, first + half, count - half);
    }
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
    Builder builder = {boxes, NEW(work, Entry, count), NEW_IN(work, arena, BoxNode, nodes_for(count)), 0};
    for (int i = 0; i < count; i++)
        builder.entries[i] = (Entry){
            {boxes[i].low.x + boxes[i].high.x, boxes[i].low.y + boxes[i].high.y}, i, layers ? layers[i] : 0};
    build(&builder, 0, count);
    int *items = NEW_IN(work, arena, int, count);
    for (int i = 0; i < count; i++)
        items[i] = builder.entries[i].item;
    return (BoxTree){builder.nodes, items, builder.node_count};
}

void box_scan_begin(BoxScan *scan, Work *work, const BoxTree *tree, Segment segment, double reach) {
    scan->work = work;
    scan->tree = tree;
    scan->bounds = box_grown(box_around(segment), reach);
    scan->start = segment.from;
    scan->normal = vec2_left(vec2_unit_or(vec2_sub(segment.to, segment.from), (Vec2){0, 0}));
    scan->reach = reach;
    scan->next_item = scan->end_item = 0;
    scan->waiting[0] = 0;
    scan->waiting_count = tree->node_count > 0;
}

void box_scan_begin_in(BoxScan *scan, Work *work, const BoxTree *tree, Box box) {
    box_scan_begin(scan, work, tree, (Segment){box.low, box.low}, 0);
    scan->bounds = box;
}

static bool may_reach(const BoxScan *scan, Box box) {
    if (!boxes_meet(box, scan->bounds))
        return false;
    Vec2 half = vec2_scale(vec2_sub(box.high, box.low), 0.5);
    double aside = vec2_dot(scan->normal, vec2_add(vec2_sub(box.low, scan->start), half));
    return fabs(aside) <= scan->reach + fabs(scan->normal.x) * half.x + fabs(scan->normal.y) * half.y;
}

int box_scan_next(BoxScan *scan) {
    int steps = 1;
    while (scan->next_item == scan->end_item && scan->waiting_count > 0) {
        int index = scan->waiting[--scan->waiting_count];
        const BoxNode *node = &scan->tree->nodes[index];
        steps++;
        if (!may_reach(scan, node->box))
            continue;
        if (node->second) {
            scan->waiting[scan->waiting_count++] = node->second;
            scan->waiting[scan->waiting_count++] = index + 1;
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
    double enter = greater(greater(x.enter, y.enter), 0);
    return enter <= lesser(lesser(x.leave, y.leave), 1) ? enter : INFINITY;
}
