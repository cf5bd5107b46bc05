#include "service/nav/triangle_grid.h"

enum { MAX_LISTED = 24, MAX_OFFERED = 128 };

// A mesh that would have more than MANY_CELLS gets fewer cells for each triangle, down to one.
#define CELLS_PER_TRIANGLE 8.0
#define MANY_CELLS 0x1p16

// Cells overlap by this margin, which is far more than TOLERANCE and than the rounding of a cell's index.
#define MARGIN (10 * TOLERANCE)

static bool may_meet(const Mesh *mesh, int triangle, Box box) {
    if (!boxes_overlap(mesh_triangle_box(mesh, triangle), box))
        return false;
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        Vec2 inward = vec2_left(lattice_offset(edge_start(mesh, edge), edge_end(mesh, edge)));
        Vec2 deepest = {inward.x > 0 ? box.high.x : box.low.x, inward.y > 0 ? box.high.y : box.low.y};
        if (edge_side(mesh, edge, lattice_of(deepest)) < 0)
            return false;
    }
    return true;
}

static TriangleCell list_cell(Work *work, const Mesh *mesh, const BoxTree *tree, Box box, IntList *lists) {
    int first = lists->count, offered = 0;
    BoxScan scan;
    box_scan_begin_in(&scan, work, tree, box);
    for (int triangle; (triangle = box_scan_next(&scan)) != NONE;) {
        if (may_meet(mesh, triangle, box))
            PUSH(work, lists, triangle);
        if (++offered > MAX_OFFERED || lists->count - first > MAX_LISTED) {
            lists->count = first;
            return (TriangleCell){NONE, NONE};
        }
    }
    return (TriangleCell){first, lists->count};
}

TriangleGrid triangle_grid_build(Work *work, Arena *arena, const Mesh *mesh) {
    int count = mesh_void(mesh);
    Box *boxes = NEW(work, Box, count);
    for (int triangle = 0; triangle < count; triangle++)
        boxes[triangle] = mesh_triangle_box(mesh, triangle);
    TriangleGrid grid = {.tree = box_tree_build(work, arena, boxes, count)};
    double wanted = max_of(min_of(CELLS_PER_TRIANGLE * count, MANY_CELLS), count);
    GridLayout layout = grid.layout = box_divide(grid.tree.nodes->box, wanted, 0);
    TriangleCell *cells = NEW_IN(work, arena, TriangleCell, (size_t)layout.columns * (size_t)layout.rows);
    IntList lists = {0};
    for (int row = 0, cell = 0; row < layout.rows; row++) {
        for (int column = 0; column < layout.columns; column++, cell++) {
            Vec2 low = vec2_along(layout.origin, (Vec2){column, row}, layout.cell_size);
            Box box = {low, vec2_add(low, (Vec2){layout.cell_size, layout.cell_size})};
            cells[cell] = list_cell(work, mesh, &grid.tree, box_grown(box, MARGIN), &lists);
        }
    }
    grid.cells = cells;
    grid.lists.items = COPY_TO(work, arena, lists.items, lists.count);
    return grid;
}

TriangleGrid triangle_grid_build_for(Work *work, Arena *arena, const Mesh *mesh, const IntList *triangles) {
    Box *boxes = NEW(work, Box, triangles->count);
    for (int i = 0; i < triangles->count; i++)
        boxes[i] = mesh_triangle_box(mesh, triangles->items[i]);
    TriangleGrid grid = {.tree = box_tree_build(work, arena, boxes, triangles->count)};
    int *items = NEW_IN(work, arena, int, triangles->count);
    for (int i = 0; i < triangles->count; i++)
        items[i] = triangles->items[grid.tree.items[i]];
    grid.tree.items = items;
    return grid;
}

void triangle_grid_scan(BoxScan *scan, Work *work, const TriangleGrid *grid, Vec2 point) {
    const GridLayout *layout = &grid->layout;
    Vec2 place = vec2_scale(vec2_sub(point, layout->origin), layout->cells_per_unit);
    TriangleCell cell = place.x >= 0 && place.y >= 0 && place.x < layout->columns && place.y < layout->rows
                            ? grid->cells[(int)place.y * layout->columns + (int)place.x]
                            : (TriangleCell){NONE, NONE};
    if (cell.first == NONE)
        box_scan_begin_in(scan, work, &grid->tree, box_grown((Box){point, point}, TOLERANCE));
    else
        box_scan_begin_range(scan, work, &grid->lists, cell.first, cell.end);
}
