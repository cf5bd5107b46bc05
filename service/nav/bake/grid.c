#include "service/nav/bake/grid.h"

#include <string.h>

static Surface cell(const Grid *grid, int column, int row) {
    if (column < 0 || row < 0 || column >= grid->width || row >= grid->height)
        return SURFACE_WALL;
    return grid->cells[row * grid->width + column];
}

// Copies a row between two wall cells. A row outside the grid is all wall.
static void copy_padded_row(const Grid *grid, int row, uint8_t *padded) {
    memset(padded, SURFACE_WALL, (size_t)grid->width + 2);
    if (row >= 0 && row < grid->height)
        memcpy(padded + 1, grid->cells + (size_t)row * (size_t)grid->width, (size_t)grid->width);
}

void grid_outline(Work *work, const Grid *grid, Outline *outline) {
    int *last_in_column = NEW(work, int, grid->width + 1);
    uint8_t *above = NEW(work, uint8_t, grid->width + 2), *below = NEW(work, uint8_t, grid->width + 2);
    for (int row = 0; row <= grid->height; row++) {
        copy_padded_row(grid, row - 1, above);
        copy_padded_row(grid, row, below);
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

Surface grid_surface_at(const Grid *grid, Vec2 point) {
    double column = floor((point.x - grid->origin.x) / grid->cell_size.x);
    double row = floor((point.y - grid->origin.y) / grid->cell_size.y);
    return cell(grid, (int)clamp(column, -1, grid->width), (int)clamp(row, -1, grid->height));
}
