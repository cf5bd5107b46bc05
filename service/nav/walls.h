// The walls, which are the floor's boundary edges, and distance and sweep queries for a disc against them.
#pragma once

#include "service/nav/map.h"

// A body with a smaller radius counts as a point.
#define SMALLEST_RADIUS (10 * TOLERANCE)

// Fills the map's walls from its mesh, in wall_extraction.c. `is_door_outline` is by edge.
void walls_extract(Work *work, Arena *arena, Map *map, const bool *is_door_outline);

// An iterator over the walls that are nearer than `reach` to a segment.
typedef struct {
    const Map *map;
    Segment segment;
    double reach;
    const int *listed; // the grid's list; NULL if the scan uses the tree
    int listed_count;
    BoxScan boxes;
} WallScan;

void wall_scan_begin(WallScan *scan, Work *work, const Map *map, Segment segment, double reach);

// Begins a scan of the walls that are nearer than `reach` to a point.
static inline void wall_scan_begin_at(WallScan *scan, Work *work, const Map *map, Vec2 at, double reach) {
    wall_scan_begin(scan, work, map, (Segment){at, at}, reach);
}

// Returns the next wall, or NULL at the end.
const Wall *wall_scan_next(WallScan *scan);

// A lower bound on the distance to the nearest wall. It is exact close to a wall.
double walls_distance(Work *work, const Map *map, Vec2 point);

// Returns a wall that a disc would overlap along the segment, or NULL. It is always NULL for a point, which
// needs trace_line instead.
const Wall *walls_find_obstruction(Work *work, const Map *map, Segment way, double radius);

static inline bool walls_are_clear(Work *work, const Map *map, Segment way, double radius) {
    return !walls_find_obstruction(work, map, way, radius);
}

// Sweeps a disc along the segment, and returns the distance at which a wall stops it. A wall that the disc
// already overlaps stops it only from going deeper.
double walls_sweep(Work *work, const Map *map, Segment way, double radius);
