#include "service/nav/wall_raster.h"

#include <string.h>

enum { CELLS_PER_WALL = 4, USUAL_MARKS_OF_A_WALL = 16 };

// A wall is listed in the cells whose middles are within this many cell widths of it.
#define DRAWN_WITHIN 1.5

// If all cells up to n cells away are blank, no wall is within n + BLANK_REACH widths. It is a little under
// sqrt(DRAWN_WITHIN^2 - 1/4).
#define BLANK_REACH 1.41

enum { FARTHEST = UINT8_MAX - 1, NONE_LISTED = -1 };

typedef struct {
    int cell, wall;
} Mark;

typedef LIST(Mark) Marks;

static void draw(Work *work, const GridLayout *grid, Segment line, int wall, Marks *marks) {
    // In cell widths, from the middle of the first cell.
    Vec2 from =
        vec2_sub(vec2_scale(vec2_sub(line.from, grid->origin), grid->cells_per_unit), (Vec2){0.5, 0.5});
    Vec2 run = vec2_scale(vec2_sub(line.to, line.from), grid->cells_per_unit);
    Box box = box_grown(box_around((Segment){from, vec2_add(from, run)}), DRAWN_WITHIN);
    double per_square = 1 / (vec2_dot(run, run) + DBL_MIN);
    bool is_slanted = min_of(fabs(run.x), fabs(run.y)) > DRAWN_WITHIN;
    for (int row = (int)max_of(box.low.y + 1, 0); row <= box.high.y && row < grid->rows; row++) {
        double left = box.low.x, right = box.high.x;
        if (is_slanted) {
            double middle = from.x + (row - from.y) * run.x / run.y;
            double half = DRAWN_WITHIN * (1 + fabs(run.x / run.y));
            left = max_of(left, middle - half);
            right = min_of(right, middle + half);
        }
        int first = (int)max_of(left + 1, 0), last = (int)min_of(right, grid->columns - 1);
        RESERVE(work, marks, last - first + 1);
        int count = marks->count;
        for (int column = first; column <= last; column++) {
            Vec2 offset = {column - from.x, row - from.y};
            double progress = vec2_dot(offset, run) * per_square;
            // This clamps to the range from 0 to 1 with no branch.
            Vec2 gap = vec2_along(offset, run, (fabs(progress - 1) - fabs(progress) - 1) / 2);
            marks->items[count] = (Mark){row * grid->columns + column, wall};
            count += vec2_dot(gap, gap) < DRAWN_WITHIN * DRAWN_WITHIN;
        }
        work_spend(work, 1 + (count - marks->count) / 4);
        marks->count = count;
    }
}

static inline uint8_t nearer(uint8_t own, uint8_t neighbour) {
    return neighbour < own ? (uint8_t)(neighbour + 1) : own;
}

// One row of a chessboard distance transform. `before` is the row that was done last, or NULL.
static void spread_row(uint8_t *restrict row, const uint8_t *restrict before, int columns, bool is_backward) {
    if (before) {
        for (int i = 0; i < columns; i++)
            row[i] = nearer(row[i], before[i]);
        for (int i = 1; i < columns; i++)
            row[i] = nearer(row[i], before[i - 1]);
        for (int i = 1; i < columns; i++)
            row[i - 1] = nearer(row[i - 1], before[i]);
    }
    int step = is_backward ? -1 : 1, last = FARTHEST;
    for (int i = is_backward ? columns - 1 : 0; i >= 0 && i < columns; i += step)
        row[i] = (uint8_t)(last = last + 1 < row[i] ? last + 1 : row[i]);
}

// Returns, by cell, how many cells away the nearest marked cell is, or at least is.
static const uint8_t *distances_to(Work *work, const GridLayout *grid, const Marks *marks) {
    size_t columns = (size_t)grid->columns, size = columns * (size_t)grid->rows;
    uint8_t *distances = memset(work_bytes(work, size), FARTHEST, size), *end = distances + size;
    for (int i = 0; i < marks->count; i++)
        distances[marks->items[i].cell] = 0;
    for (uint8_t *row = distances; row < end; row += columns)
        spread_row(row, row > distances ? row - columns : NULL, grid->columns, false);
    for (uint8_t *after = end; after > distances; after -= columns)
        spread_row(after - columns, after < end ? after : NULL, grid->columns, true);
    return distances;
}

// A counting sort. A marked cell gets a new list, which starts with its old one.
static WallGrid with_marks_listed(Work *work, Arena *arena, const WallGrid *old, WallCell *cells,
                                  Marks marks) {
    int cell_count = old->layout.columns * old->layout.rows;
    int *places = work_bytes(work, (size_t)cell_count * sizeof *places), listed_count = old->listed_count;
    IntList marked = {.items = work_bytes(work, ((size_t)marks.count + 1) * sizeof(int))};
    for (const Mark *mark = marks.items; mark < marks.items + marks.count; mark++)
        places[mark->cell] = 0;
    for (const Mark *mark = marks.items; mark < marks.items + marks.count; mark++) {
        marked.items[marked.count] = mark->cell;
        marked.count += places[mark->cell]++ == 0;
    }
    size_t room = (size_t)listed_count + (size_t)marks.count + 1;
    for (int i = 0; i < marked.count; i++)
        room += cells[marked.items[i]].count;
    int *listed = work_bytes_in(work, arena, room * sizeof *listed);
    if (listed_count > 0)
        memcpy(listed, old->listed, (size_t)listed_count * sizeof *listed);
    for (int i = 0; i < marked.count; i++) {
        WallCell *cell = &cells[marked.items[i]];
        int *place = &places[marked.items[i]], size = cell->count + *place;
        if (size > MAX_LISTED_WALLS) {
            *cell = (WallCell){0};
            *place = NONE_LISTED;
            continue;
        }
        for (int j = 0; j < cell->count; j++)
            listed[listed_count + j] = listed[cell->first + j];
        *place = listed_count + cell->count;
        *cell = (WallCell){cell->reach, (uint32_t)listed_count, (uint32_t)size};
        listed_count += size;
    }
    for (const Mark *mark = marks.items; mark < marks.items + marks.count; mark++)
        if (places[mark->cell] != NONE_LISTED)
            listed[places[mark->cell]++] = mark->wall;
    return (WallGrid){cells, listed, old->layout, listed_count};
}

// `old` may have no cells, and then it lists nothing.
WallGrid wall_raster_add(Work *work, Arena *arena, const WallGrid *old, const Wall *walls, const int *added,
                         int count) {
    const GridLayout *grid = &old->layout;
    int cell_count = grid->columns * grid->rows;
    work_spend(work, cell_count / 4);
    Marks marks = {.capacity = USUAL_MARKS_OF_A_WALL * (count + 1)};
    marks.items = work_bytes(work, (size_t)marks.capacity * sizeof(Mark));
    for (int i = 0; i < count; i++)
        draw(work, grid, walls[added[i]].line, added[i], &marks);
    const uint8_t *distances = distances_to(work, grid, &marks);
    float reaches[FARTHEST + 1];
    for (int i = 0; i <= FARTHEST; i++)
        reaches[i] = wall_cell_reach(grid->cell_size * max_of(DRAWN_WITHIN, i - 1 + BLANK_REACH));
    WallCell *cells = work_bytes_in(work, arena, (size_t)cell_count * sizeof *cells);
    for (int i = 0; i < cell_count; i++) {
        cells[i] = old->cells ? old->cells[i] : (WallCell){.reach = FLT_MAX};
        cells[i].reach = cells[i].reach < reaches[distances[i]] ? cells[i].reach : reaches[distances[i]];
    }
    return with_marks_listed(work, arena, old, cells, marks);
}

WallGrid wall_raster_build(Work *work, Arena *arena, const Wall *walls, const BoxTree *tree) {
    int count = tree->node_count > 0 ? tree->nodes[0].count : 0;
    if (count == 0 || count > MAX_GRID_WALLS)
        return wall_grid_build(work, arena, walls, tree, CELLS_PER_WALL);
    WallGrid blank = {.layout = wall_grid_layout(walls, count, tree->nodes[0].box, CELLS_PER_WALL)};
    return wall_raster_add(work, arena, &blank, walls, tree->items, count);
}
