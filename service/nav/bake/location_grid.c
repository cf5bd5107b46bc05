// Each row is filled as a scan line, which goes from triangle to triangle. Rounding is harmless, since a
// cell's triangle is only where an exact walk starts.
#include "service/nav/bake/location_grid.h"

// With this many cells, most points are in the very triangle that their cell names. A mesh that would have
// more than MANY_CELLS gets fewer for each triangle, down to one.
#define CELLS_PER_TRIANGLE 16.0
#define MANY_CELLS 0x1p18

// The edge by which a line toward +x leaves the triangle. The line runs just above `y`, so it meets no
// vertex.
static int exit_edge(const Mesh *mesh, int triangle, int64_t y) {
    int edge = 3 * triangle;
    bool is_above[3];
    for (int i = 0; i < 3; i++)
        is_above[i] = edge_start(mesh, edge + i).y > y;
    return edge + (is_above[2] > is_above[1]) + 2 * (is_above[0] > is_above[2]);
}

static double crossing_x(const Mesh *mesh, int edge, int64_t y) {
    Lattice from = edge_start(mesh, edge), to = edge_end(mesh, edge);
    double share = (double)(y - from.y) / (double)(to.y - from.y);
    return ((double)from.x + share * (double)(to.x - from.x)) / LATTICE_PER_UNIT;
}

// Of the triangles that contain the point, returns one that the line just above the point crosses.
static int first_triangle(const Mesh *mesh, int triangle, Lattice point) {
    Fan fan = fan_around(mesh, triangle, point, PASS_ANY);
    while (edge_end(mesh, exit_edge(mesh, triangle, point.y)).y <= point.y)
        triangle = fan_next(&fan);
    return triangle;
}

static void fill_row(Work *work, const Mesh *mesh, const GridLayout *grid, int triangle, int64_t y,
                     int *cells) {
    for (int column = 0; column < grid->columns; work_spend(work, 2)) {
        int edge = exit_edge(mesh, triangle, y);
        double end = (crossing_x(mesh, edge, y) - grid->origin.x) * grid->cells_per_unit + 0.5;
        int end_column = mesh->twin[edge] == NONE ? grid->columns : (int)clamp(end, 0, grid->columns);
        while (column < end_column)
            cells[column++] = triangle;
        triangle = mesh->twin[edge] / 3;
    }
}

static LocationGrid build(Work *work, Arena *arena, const Mesh *mesh, Box box, double cells) {
    GridLayout grid = box_divide(box, cells, 0);
    int *triangles = NEW_IN(work, arena, int, (size_t)grid.columns *(size_t)grid.rows);
    for (int row = 0, triangle = 0; row < grid.rows; row++) {
        Vec2 middle = vec2_along(box.low, (Vec2){0.5, row + 0.5}, grid.cell_size);
        Lattice start = lattice_of(box_nearest(box, middle));
        triangle = first_triangle(mesh, mesh_walk_to(work, mesh, triangle, start), start);
        fill_row(work, mesh, &grid, triangle, start.y, triangles + (size_t)row * (size_t)grid.columns);
    }
    return (LocationGrid){grid, triangles};
}

LocationGrid location_grid_build(Work *work, Arena *arena, const Mesh *mesh, Box box) {
    int count = mesh->triangle_count;
    return build(work, arena, mesh, box, max_of(min_of(CELLS_PER_TRIANGLE * count, MANY_CELLS), count));
}

LocationGrid location_grid_build_coarse(Work *work, Arena *arena, const Mesh *mesh, Box box) {
    return build(work, arena, mesh, box, mesh->triangle_count);
}
