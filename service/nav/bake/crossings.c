#include "service/nav/bake/crossings.h"

#include <stdlib.h>

// GEOS tests each pair of sides whose boxes overlap, and then each side against the points in its box.
enum { STEPS_PER_PAIR = 6, STEPS_PER_POINT = 1 };

// Snap rounding bends a side to any point whose unit square the side passes through.
#define SNAPPING_REACH 0.71

typedef LIST(Vec2) Vec2List;

BoxTree sides_tree(Work *work, SegmentList sides) {
    Box *boxes = NEW(work, Box, sides.count);
    for (int i = 0; i < sides.count; i++)
        boxes[i] = box_around(sides.items[i]);
    return box_tree_build(work, &work->arena, boxes, sides.count);
}

// A value in proportion to the point's distance to the left of the side, with an exact sign.
static double leftward(Segment side, Vec2 point) {
    Lattice run = fine_point(vec2_sub(side.to, side.from)), offset = fine_point(vec2_sub(point, side.from));
    return (double)((__int128)run.x * offset.y - (__int128)run.y * offset.x);
}

static void add_if_crossing(Work *work, Segment a, Segment b, Vec2List *found) {
    double before = leftward(b, a.from), after = leftward(b, a.to);
    if (before * after >= 0 || leftward(a, b.from) * leftward(a, b.to) >= 0)
        return;
    Vec2 at = vec2_along(a.from, vec2_sub(a.to, a.from), before / (before - after));
    PUSH(work, found, (Vec2){rint(at.x), rint(at.y)});
}

static Vec2List find_crossings(Work *work, SegmentList sides, const BoxTree *tree, int most) {
    Vec2List found = {0};
    for (int i = 0; i < sides.count && found.count <= most; i++) {
        BoxScan scan;
        box_scan_begin_in(&scan, work, tree, box_around(sides.items[i]));
        for (int other; (other = box_scan_next(&scan)) >= 0;) {
            if (other <= i || !boxes_overlap(scan.bounds, box_around(sides.items[other])))
                continue;
            work_spend(work, STEPS_PER_PAIR);
            add_if_crossing(work, sides.items[i], sides.items[other], &found);
        }
    }
    return found;
}

// GEOS finds the ring that contains another by a ray along x. In a row of rings, each ray passes all the
// others.
static void pay_for_rays(Work *work, SegmentList sides, const BoxTree *tree) {
    for (int i = 0, first = 0; i < sides.count; i++) {
        if (i > 0 && !vec2_equal(sides.items[i - 1].to, sides.items[i].from))
            first = i;
        Vec2 start = sides.items[first].from;
        if (!vec2_equal(sides.items[i].to, start))
            continue;
        BoxScan scan;
        box_scan_begin_in(&scan, work, tree, (Box){start, {DBL_MAX, start.y}});
        while (box_scan_next(&scan) >= 0)
            work_spend(work, STEPS_PER_POINT);
    }
}

// Adds the sides' ends to `points`, removes duplicates, and returns a tree of the points.
static BoxTree tree_of_points(Work *work, SegmentList sides, Vec2List *points) {
    for (int i = 0; i < sides.count; i++) {
        if (i == 0 || !vec2_equal(sides.items[i - 1].to, sides.items[i].from))
            PUSH(work, points, sides.items[i].from);
        PUSH(work, points, sides.items[i].to);
    }
    if (points->count > 1)
        qsort(points->items, (size_t)points->count, sizeof(Vec2), vec2_compare);
    Box *boxes = NEW(work, Box, points->count);
    int kept = 0;
    for (int i = 0; i < points->count; i++) {
        Vec2 point = points->items[i];
        if (kept == 0 || !vec2_equal(points->items[kept - 1], point)) {
            boxes[kept] = (Box){point, point};
            points->items[kept++] = point;
        }
    }
    return box_tree_build(work, &work->arena, boxes, points->count = kept);
}

int crossings_count(Work *work, SegmentList sides, int most) {
    BoxTree tree = sides_tree(work, sides);
    Vec2List points = find_crossings(work, sides, &tree, most);
    int crossings = points.count, cuts = 0;
    if (crossings > most)
        return crossings;
    pay_for_rays(work, sides, &tree);
    tree = tree_of_points(work, sides, &points);
    for (int i = 0; i < sides.count && cuts / 2 <= most; i++) {
        Segment side = sides.items[i];
        BoxScan scan;
        box_scan_begin_in(&scan, work, &tree, box_around(side));
        for (int found; (found = box_scan_next(&scan)) >= 0; work_spend(work, STEPS_PER_POINT)) {
            Vec2 point = points.items[found];
            cuts += segment_distance_sq(side, point) <= SNAPPING_REACH * SNAPPING_REACH &&
                    !vec2_equal(point, side.from) && !vec2_equal(point, side.to);
        }
    }
    return cuts / 2 > crossings ? cuts / 2 : crossings;
}
