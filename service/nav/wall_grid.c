// The grid is filled as a quadtree is. Each block keeps those of its parent's walls that are near it.
#include "service/nav/wall_grid.h"

enum { MIN_CELLS = 256, MAX_CELLS = 1 << 18 };

// A cell lists the walls within this many cell widths of its middle.
#define LISTED_WITHIN 1.75

typedef struct {
    Work *work;
    const Wall *walls;
    const GridLayout *grid;
    WallCell *cells;
    IntList listed;
    IntList near; // a stack, with a run of walls for each block that is being filled
} GridBuilder;

typedef struct {
    int column, row, columns, rows;
} Block;

// A block's walls are from `first` to the top of the stack. No other wall is nearer to its middle than
// `clear`.
typedef struct {
    Vec2 middle;
    double clear;
    int first;
} BlockWalls;

static Vec2 middle_of(const GridLayout *grid, Block block) {
    return vec2_along(grid->origin, (Vec2){block.column + block.columns / 2.0, block.row + block.rows / 2.0},
                      grid->cell_size);
}

static BlockWalls narrow(GridBuilder *builder, Block block, BlockWalls whole) {
    const GridLayout *grid = builder->grid;
    BlockWalls own = {middle_of(grid, block), .first = builder->near.count};
    double reach =
        grid->cell_size * (LISTED_WITHIN + vec2_length((Vec2){block.columns - 1, block.rows - 1}) / 2);
    double least_square = INFINITY;
    work_spend(builder->work, 1 + own.first - whole.first);
    RESERVE(builder->work, &builder->near, own.first - whole.first);
    int *near = builder->near.items, count = own.first;
    for (int i = whole.first; i < own.first; i++) {
        double square = segment_distance_sq(builder->walls[near[i]].line, own.middle);
        near[count] = near[i];
        count += square < reach * reach;
        least_square = min_of(least_square, choose(square < reach * reach, INFINITY, square));
    }
    builder->near.count = count;
    own.clear = min_of(sqrt(least_square), whole.clear - vec2_distance(whole.middle, own.middle));
    return own;
}

static void write_cells(GridBuilder *builder, Block block, BlockWalls known) {
    int first = builder->listed.count, count = builder->near.count - known.first;
    RESERVE(builder->work, &builder->listed, count);
    for (int i = 0; i < count; i++)
        builder->listed.items[first + i] = builder->near.items[known.first + i];
    builder->listed.count += count;
    for (int row = block.row; row < block.row + block.rows; row++) {
        for (int column = block.column; column < block.column + block.columns; column++) {
            Vec2 middle = middle_of(builder->grid, (Block){column, row, 1, 1});
            double reach = max_of(known.clear - vec2_distance(middle, known.middle),
                                  LISTED_WITHIN * builder->grid->cell_size);
            builder->cells[row * builder->grid->columns + column] =
                (WallCell){wall_cell_reach(reach), (uint32_t)first, (uint32_t)count};
        }
    }
}

static void fill(GridBuilder *builder, Block block, BlockWalls whole) {
    BlockWalls own = narrow(builder, block, whole);
    int count = builder->near.count - own.first, cells = block.columns * block.rows;
    if (count == 0 || (cells == 1 && count <= MAX_LISTED_WALLS)) {
        write_cells(builder, block, own);
    } else if (count <= MAX_LISTED_WALLS * cells) {
        // A side is not halved while it is much the shorter, so blocks stay nearly square.
        int columns = 2 * block.columns > block.rows ? (block.columns + 1) / 2 : block.columns;
        int rows = 2 * block.rows > block.columns ? (block.rows + 1) / 2 : block.rows;
        for (int row = 0; row < block.rows; row += rows)
            for (int column = 0; column < block.columns; column += columns)
                fill(builder,
                     (Block){block.column + column, block.row + row,
                             column > 0 ? block.columns - columns : columns,
                             row > 0 ? block.rows - rows : rows},
                     own);
    }
    builder->near.count = own.first;
}

// A cell is no smaller than the shortest wall, which on a tile map is about the size of a body.
GridLayout wall_grid_layout(const Wall *walls, int count, Box box, int cells_per_wall) {
    double cells = clamp((double)cells_per_wall * count, MIN_CELLS, MAX_CELLS), least_square = INFINITY;
    for (int i = 0; i < count; i++)
        least_square = min_of(least_square, vec2_distance_sq(walls[i].line.from, walls[i].line.to));
    return box_divide(box, cells, max_of(sqrt(least_square), TOLERANCE));
}

WallGrid wall_grid_build(Work *work, Arena *arena, const Wall *walls, const BoxTree *tree,
                         int cells_per_wall) {
    int count = tree->node_count > 0 ? tree->nodes[0].count : 0;
    GridLayout grid = {.columns = 1, .rows = 1};
    if (count > MAX_GRID_WALLS)
        return (WallGrid){NEW_IN(work, arena, WallCell, 1), NEW_IN(work, arena, int, 1), grid, 0};
    grid = count > 0 ? wall_grid_layout(walls, count, tree->nodes[0].box, cells_per_wall)
                     : box_divide((Box){0}, 1, 1);
    GridBuilder builder = {work, walls, &grid,
                           .cells = NEW_IN(work, arena, WallCell, grid.columns * grid.rows)};
    for (int i = 0; i < count; i++)
        PUSH(work, &builder.near, tree->items[i]);
    fill(&builder, (Block){0, 0, grid.columns, grid.rows}, (BlockWalls){grid.origin, INFINITY, 0});
    return (WallGrid){builder.cells, COPY_TO(work, arena, builder.listed.items, builder.listed.count), grid,
                      builder.listed.count};
}
