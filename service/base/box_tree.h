// A static AABB tree on the ground plane, built by median splits. It is the spatial index of walls and
// bodies.
#pragma once

#include "service/base/segment.h"

enum { BOX_TREE_MAX_DEPTH = 32, MAX_LAYERS = 9 };

typedef struct {
    Vec2 low, high;
} Box;

// A node holds items[first] to items[first + count - 1]. Its children are the next node and `second`.
typedef struct {
    Box box;
    int first, count;
    int second; // 0 in a leaf
} BoxNode;

typedef struct {
    const BoxNode *nodes; // parents before their children; none if there are no items
    const int *items;
    int node_count;
} BoxTree;

#define EMPTY_BOX ((Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})
#define ENDLESS_BOX ((Box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

static inline Box box_with(Box box, Vec2 point) {
    return (Box){{min_of(box.low.x, point.x), min_of(box.low.y, point.y)},
                 {max_of(box.high.x, point.x), max_of(box.high.y, point.y)}};
}

static inline Box box_union(Box a, Box b) {
    return (Box){{min_of(a.low.x, b.low.x), min_of(a.low.y, b.low.y)},
                 {max_of(a.high.x, b.high.x), max_of(a.high.y, b.high.y)}};
}

static inline Box box_around(Segment segment) {
    return box_with((Box){segment.from, segment.from}, segment.to);
}

static inline Box box_grown(Box box, double margin) {
    return (Box){vec2_sub(box.low, (Vec2){margin, margin}), vec2_add(box.high, (Vec2){margin, margin})};
}

static inline bool boxes_overlap(Box a, Box b) {
    return a.low.x <= b.high.x && a.high.x >= b.low.x && a.low.y <= b.high.y && a.high.y >= b.low.y;
}

static inline double box_longer_side(Box box) {
    return max_of(box.high.x - box.low.x, box.high.y - box.low.y);
}

static inline Vec2 box_nearest(Box box, Vec2 point) {
    return (Vec2){clamp(point.x, box.low.x, box.high.x), clamp(point.y, box.low.y, box.high.y)};
}

// The layout of a uniform grid of square cells, which are numbered row by row.
typedef struct {
    Vec2 origin;
    double cell_size, cells_per_unit;
    int columns, rows;
} GridLayout;

// Divides the box into about `cells` cells, no smaller than `min_size`.
GridLayout box_divide(Box box, double cells, double min_size);

// Returns the fraction of `way`, from 0 to 1, at which it enters the box, or infinity if it misses.
double box_entry(Box box, Segment way);

// Item i is boxes[i]. The tree lives in `arena`.
BoxTree box_tree_build(Work *work, Arena *arena, const Box *boxes, int count);

// Like box_tree_build, but splits by layer before it splits by position. Layers are numbered from 0.
BoxTree box_tree_build_layered(Work *work, Arena *arena, const Box *boxes, const int *layers, int count);

// Returns one tree over the items of both, in `arena`. Those of `second` are numbered after those of `first`,
// which must not be empty.
BoxTree box_tree_join(Work *work, Arena *arena, const BoxTree *first, const BoxTree *second);

// An iterator over the items that may lie within `reach` of a segment. It can also return some that do not.
typedef struct {
    Work *work;
    const BoxTree *tree;
    Box bounds;
    Vec2 start, normal;
    double reach;
    int next_item, end_item;
    int stack_count;
    int stack[BOX_TREE_MAX_DEPTH];
} BoxScan;

void box_scan_begin(BoxScan *scan, Work *work, const BoxTree *tree, Segment segment, double reach);

// Begins a scan of the items that may overlap a box.
void box_scan_begin_in(BoxScan *scan, Work *work, const BoxTree *tree, Box box);

// Begins a scan of tree->items[first] to tree->items[end - 1], whatever their boxes.
static inline void box_scan_begin_range(BoxScan *scan, Work *work, const BoxTree *tree, int first, int end) {
    scan->work = work;
    scan->tree = tree;
    scan->next_item = first;
    scan->end_item = end;
    scan->stack_count = 0;
}

// Returns the next item, or -1 at the end.
int box_scan_next(BoxScan *scan);
