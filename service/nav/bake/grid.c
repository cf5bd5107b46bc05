#include "service/nav/bake/grid.h"

// Gives each cell of a row a number, which is equal for cells that need no border between them. The row is
// padded with a wall cell at each end, and a row outside the grid is all wall.
static void classify_row(const Grid *grid, const int *first_equal, int row, uint16_t *padded) {
    bool is_inside = row >= 0 && row < grid->height;
    size_t first = is_inside ? (size_t)row * (size_t)grid->width : 0;
    padded[0] = padded[grid->width + 1] = SURFACE_WALL;
    for (int column = 0; column < grid->width; column++)
        padded[column + 1] = is_inside ? grid->cells[first + (size_t)column] : SURFACE_WALL;
    for (int column = 0; is_inside && grid->areas && column < grid->width; column++) {
        int area = grid->areas[first + (size_t)column];
        if (area > 0 && padded[column + 1] != SURFACE_WALL)
            padded[column + 1] |= (uint16_t)((first_equal[area - 1] + 1) << 8);
    }
}

void grid_outline(Work *work, const Grid *grid, const int *first_equal, Outline *outline) {
    int *last_in_column = NEW(work, int, grid->width + 1);
    uint16_t *rows[] = {NEW(work, uint16_t, grid->width + 2), NEW(work, uint16_t, grid->width + 2)};
    classify_row(grid, first_equal, -1, rows[1]);
    for (int row = 0; row <= grid->height; row++) {
        classify_row(grid, first_equal, row, rows[row % 2]);
        const uint16_t *above = rows[1 - row % 2], *below = rows[row % 2];
        int last_in_row = NONE;
        for (int column = 0; column <= grid->width; column++) {
            bool up = above[column] != above[column + 1], down = below[column] != below[column + 1];
            bool left = above[column] != below[column], right = above[column + 1] != below[column + 1];
            if (!(up || down) || !(left || right))
                continue; // no outline here, or an outline that runs straight on
            int point = outline->points.count;
            PUSH(work, &outline->points, lattice_of(grid_corner(grid, column, row)));
            if (up)
                PUSH(work, &outline->lines, (OutlineLine){last_in_column[column], point});
            if (left)
                PUSH(work, &outline->lines, (OutlineLine){last_in_row, point});
            last_in_row = last_in_column[column] = point;
        }
    }
}

// Returns NONE outside the grid.
static int cell_at(const Grid *grid, Vec2 point) {
    double column = floor((point.x - grid->origin.x) / grid->cell_size.x);
    double row = floor((point.y - grid->origin.y) / grid->cell_size.y);
    bool is_inside = column >= 0 && row >= 0 && column < grid->width && row < grid->height;
    return is_inside ? (int)row * grid->width + (int)column : NONE;
}

Surface grid_surface_at(const Grid *grid, Vec2 point) {
    int cell = cell_at(grid, point);
    return cell == NONE ? SURFACE_WALL : grid->cells[cell];
}

int grid_area_at(const Grid *grid, Vec2 point) {
    int cell = grid->areas ? cell_at(grid, point) : NONE;
    return cell == NONE ? NONE : grid->areas[cell] - 1;
}
