// A uniform grid that lists the walls near each cell, so that a short-range query need not search the wall
// tree.
#pragma once

#include "service/base/box_tree.h"

// The doors decide whether a wall at a door stands. A derived map may keep a stored wall that is gone, so
// that it can share the stored map's indexes of walls.
typedef enum { WALL_FIXED, WALL_AT_DOOR, WALL_GONE } WallRole;

// An edge that bounds the floor, or would with some doors closed. The floor lies on its left.
typedef struct {
    Segment line;
    int edge;
    int role; // a WallRole; an int, so that a Wall has no padding
} Wall;

static inline Vec2 wall_normal(Segment line) {
    return vec2_left(vec2_direction(line.from, line.to));
}

enum { LISTED_WALL_BITS = 5, MAX_LISTED_WALLS = (1 << LISTED_WALL_BITS) - 1 };

// With more walls than this, nearly every cell would have too many to list, so no grid is built.
enum { MAX_GRID_WALLS = 1 << 20 };

// A cell lists every wall that is nearer to its middle than `reach`, in the tree's order. If there are too
// many to list, `reach` is 0.
typedef struct {
    float reach;
    uint32_t first : 32 - LISTED_WALL_BITS, count : LISTED_WALL_BITS;
} WallCell;

typedef struct {
    const WallCell *cells;
    const int *listed;
    GridLayout layout;
    int listed_count;
} WallGrid;

// Rounds a reach down to a float.
static inline float wall_cell_reach(double reach) {
    return (float)min_of(reach * (1 - 1e-6) - TOLERANCE, FLT_MAX);
}

GridLayout wall_grid_layout(const Wall *walls, int count, Box box, int cells_per_wall);

// The grid lives in `arena`. More cells make queries quicker and the build slower.
WallGrid wall_grid_build(Work *work, Arena *arena, const Wall *walls, const BoxTree *tree,
                         int cells_per_wall);

// The walls round a point: all that are nearer than `reach`, which may be below 0, and perhaps some others.
typedef struct {
    const int *walls;
    int count;
    double reach;
} WallsAround;

static inline WallsAround wall_grid_around(const WallGrid *grid, Vec2 point) {
    const GridLayout *layout = &grid->layout;
    Vec2 offset = vec2_sub(point, layout->origin);
    int column = (int)clamp(offset.x * layout->cells_per_unit, 0, layout->columns - 1);
    int row = (int)clamp(offset.y * layout->cells_per_unit, 0, layout->rows - 1);
    WallCell cell = grid->cells[row * layout->columns + column];
    Vec2 middle = vec2_scale((Vec2){column + 0.5, row + 0.5}, layout->cell_size);
    return (WallsAround){grid->listed + cell.first, cell.count, cell.reach - vec2_distance(offset, middle)};
}
