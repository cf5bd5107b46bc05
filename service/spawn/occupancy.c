#include "service/spawn/occupancy.h"

enum { SMALLEST_BATCH = 32 };

static Box box_of_floor(Work *work, const Map *map) {
    Box world = box_grown((Box){{0, 0}, {0, 0}}, MAX_COORDINATE);
    bool has_no_edge = map_is_floor(map, map_locate(work, map, (Point){{1.5 * MAX_COORDINATE, 0}, 0}));
    return has_no_edge || map->wall_tree.node_count == 0 ? world : map->wall_tree.nodes[0].box;
}

Occupancy occupancy_new(Work *work, const Map *map) {
    return (Occupancy){work, map, .floor = box_of_floor(work, map)};
}

void occupancy_use_map(Occupancy *taken, const Map *map) {
    if (map != taken->map)
        taken->floor = box_of_floor(taken->work, map);
    taken->map = map;
}

void occupancy_add(Occupancy *taken, Disc disc) {
    PUSH(taken->work, &taken->discs, disc);
    DiscBatch batch = {.first = taken->indexed, .count = taken->discs.count - taken->indexed};
    if (batch.count < SMALLEST_BATCH)
        return;
    while (taken->batches.count > 0 && taken->batches.items[taken->batches.count - 1].count <= batch.count) {
        batch.first = taken->batches.items[--taken->batches.count].first;
        batch.count = taken->discs.count - batch.first;
    }
    Box *boxes = NEW(taken->work, Box, batch.count);
    for (int i = 0; i < batch.count; i++) {
        Disc member = taken->discs.items[batch.first + i];
        boxes[i] = box_grown((Box){member.centre.position, member.centre.position}, member.radius);
    }
    batch.tree = box_tree_build(taken->work, &taken->work->arena, boxes, batch.count);
    PUSH(taken->work, &taken->batches, batch);
    taken->indexed = taken->discs.count;
}

void occupancy_truncate(Occupancy *taken, int count) {
    while (taken->indexed > count)
        taken->indexed = taken->batches.items[--taken->batches.count].first;
    taken->discs.count = count;
}

static bool overlap(const Occupancy *taken, Disc a, Disc b) {
    return vec2_distance(a.centre.position, b.centre.position) < a.radius + b.radius &&
           map_is_same_floor(taken->work, taken->map, a.centre, b.centre);
}

const Disc *occupancy_find(const Occupancy *taken, Disc disc) {
    work_spend(taken->work, taken->discs.count - taken->indexed);
    for (int i = taken->indexed; i < taken->discs.count; i++)
        if (overlap(taken, disc, taken->discs.items[i]))
            return &taken->discs.items[i];
    for (int i = 0; i < taken->batches.count; i++) {
        const DiscBatch *batch = &taken->batches.items[i];
        BoxScan scan;
        box_scan_begin(&scan, taken->work, &batch->tree,
                       (Segment){disc.centre.position, disc.centre.position}, disc.radius);
        for (int item; (item = box_scan_next(&scan)) != NONE;)
            if (overlap(taken, disc, taken->discs.items[batch->first + item]))
                return &taken->discs.items[batch->first + item];
    }
    return NULL;
}
