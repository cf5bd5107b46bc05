#include "service/nav/walls.h"

// The tree is quicker than the grid for a march of more steps than this, or with a step under MIN_MARCH_STEP
// cells.
enum { MAX_MARCH_STEPS = 64 };
#define MIN_MARCH_STEP 0.2

void wall_scan_begin(WallScan *scan, Work *work, const Map *map, Segment segment, double reach) {
    scan->map = map;
    scan->segment = segment;
    scan->reach = reach;
    WallsAround around = wall_grid_around(&map->wall_grid, segment.from);
    Vec2 run = vec2_sub(segment.to, segment.from);
    double spare = around.reach - reach;
    bool is_listed = spare > 0 && vec2_dot(run, run) < spare * spare;
    scan->listed = is_listed ? around.walls : NULL;
    scan->listed_count = around.count;
    if (is_listed)
        work_spend(work, 1 + around.count);
    else
        box_scan_begin(&scan->boxes, work, &map->wall_tree, segment, reach);
}

static int next_candidate(WallScan *scan) {
    if (!scan->listed)
        return box_scan_next(&scan->boxes);
    return scan->listed_count-- > 0 ? *scan->listed++ : NONE;
}

const Wall *wall_scan_next(WallScan *scan) {
    for (int index; (index = next_candidate(scan)) != NONE;) {
        const Wall *wall = &scan->map->walls[index];
        if (wall_stands(scan->map, wall) && segments_within(scan->segment, wall->line, scan->reach))
            return wall;
    }
    return NULL;
}

double walls_distance(Work *work, const Map *map, Vec2 point) {
    WallsAround around = wall_grid_around(&map->wall_grid, point);
    work_spend(work, 1 + around.count);
    double square = INFINITY;
    for (int i = 0; i < around.count; i++) {
        const Wall *wall = &map->walls[around.walls[i]];
        if (wall_stands(map, wall))
            square = min_of(square, segment_distance_sq(wall->line, point));
    }
    return max_of(min_of(around.reach, sqrt(square)), 0);
}

// Sphere tracing: marches along the segment, each time as far as the grid's list at that point is complete.
const Wall *walls_find_obstruction(Work *work, const Map *map, Segment way, double radius) {
    if (radius < SMALLEST_RADIUS)
        return NULL;
    double reach = radius - TOLERANCE, length = vec2_distance(way.from, way.to), done = 0;
    Vec2 direction = vec2_scale(vec2_sub(way.to, way.from), length > 0 ? 1 / length : 0);
    for (int steps = 0; steps < MAX_MARCH_STEPS; steps++) {
        WallsAround around = wall_grid_around(&map->wall_grid, vec2_along(way.from, direction, done));
        double step = around.reach - radius;
        if (step < min_of(MIN_MARCH_STEP * map->wall_grid.layout.cell_size, length - done))
            break;
        work_spend(work, 1 + around.count);
        for (int i = 0; i < around.count; i++) {
            const Wall *wall = &map->walls[around.walls[i]];
            if (!segment_is_beside_line(wall->line, way.from, direction, reach) && wall_stands(map, wall) &&
                segments_within(way, wall->line, reach))
                return wall;
        }
        done += step;
        if (done >= length)
            return NULL;
    }
    WallScan scan;
    wall_scan_begin(&scan, work, map, way, reach);
    return wall_scan_next(&scan);
}

double walls_sweep(Work *work, const Map *map, Segment way, double radius) {
    double run = vec2_distance(way.from, way.to);
    Vec2 direction = vec2_direction(way.from, way.to);
    WallScan scan;
    wall_scan_begin(&scan, work, map, way, radius - TOLERANCE);
    for (const Wall *wall; (wall = wall_scan_next(&scan));) {
        Vec2 toward = vec2_sub(segment_nearest(wall->line, way.from), way.from);
        if (vec2_length(toward) >= radius)
            run = min_of(run, line_near_segment(way.from, direction, wall->line, radius).enter);
        else if (vec2_dot(toward, direction) > TOLERANCE)
            return 0;
    }
    return max_of(run, 0);
}
