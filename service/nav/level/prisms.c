#include "service/nav/level/prisms.h"

PrismSet prisms_index(Work *work, Arena *arena, const Prism *prisms, int count) {
    Box *boxes = NEW(work, Box, count);
    for (int i = 0; i < count; i++) {
        boxes[i] = EMPTY_BOX;
        for (int point = 0; point < prisms[i].count; point++)
            boxes[i] = box_with(boxes[i], prisms[i].points[point]);
    }
    return (PrismSet){prisms, box_tree_build(work, arena, boxes, count)};
}

// The non-zero rule.
static bool covers(const Prism *prism, Vec2 at) {
    int winding = 0;
    Vec2 from = prism->points[prism->count - 1];
    for (const Vec2 *to = prism->points; to < prism->points + prism->count; from = *to++) {
        int rise = (to->y > at.y) - (from.y > at.y);
        if (rise * vec2_cross(vec2_sub(*to, from), vec2_sub(at, from)) > 0)
            winding += rise;
    }
    return winding != 0;
}

// The two sides at a corner agree on which side of the ray it is, so no ray slips between them.
static double first_hit(const Prism *prism, Point from, Point to, Span range) {
    Vec2 run = vec2_sub(to.at, from.at), start = vec2_sub(prism->points[prism->count - 1], from.at);
    double rise = to.height - from.height, first = INFINITY;
    for (int i = 0; i < prism->count; i++) {
        Vec2 end = vec2_sub(prism->points[i], from.at);
        double before = vec2_cross(run, start), after = vec2_cross(run, end);
        if (before != after && min_of(before, after) <= 0 && max_of(before, after) >= 0) {
            double share = vec2_cross(start, vec2_sub(end, start)) / (after - before);
            double height = from.height + share * rise;
            if (share >= range.enter && share <= range.leave && height >= prism->bottom &&
                height <= prism->top)
                first = min_of(first, share);
        }
        start = end;
    }
    for (int cap = 0; cap < 2 && rise != 0; cap++) {
        double share = ((cap ? prism->top : prism->bottom) - from.height) / rise;
        if (share >= range.enter && share <= range.leave && covers(prism, vec2_along(from.at, run, share)))
            first = min_of(first, share);
    }
    return first;
}

double prisms_first_hit(Work *work, const PrismSet *set, const bool *stands, Point from, Point to,
                        Span range) {
    Vec2 run = vec2_sub(to.at, from.at);
    double first = INFINITY;
    BoxScan scan;
    box_scan_begin(&scan, work, &set->tree,
                   (Segment){vec2_along(from.at, run, range.enter), vec2_along(from.at, run, range.leave)},
                   TOLERANCE);
    for (int index; (index = box_scan_next(&scan)) >= 0;) {
        if (stands && !stands[index])
            continue;
        work_spend(work, set->items[index].count);
        first = min_of(first, first_hit(&set->items[index], from, to, range));
    }
    return first;
}
