#include "service/nav/bake/cover.h"

#include "service/nav/floors.h"

// Floor under a shape that is connected without leaving the shape.
typedef struct {
    double gap; // in height, from the shape
    bool is_passed_over;
} Patch;

typedef struct {
    Work *work;
    const Mesh *mesh;
    int *patch_of; // by triangle: NONE but under the shape in hand
    LIST(Patch) patches;
    IntList waiting;
} Sorting;

enum { NOT_YET = -2 };

static double gap_to(const Mesh *mesh, int triangle, const Polygon *shape) {
    Slope slope = mesh_slope(mesh, triangle);
    return slope.lowest > shape->highest ? floors_gap(slope.lowest, shape->highest)
                                         : floors_gap(lesser(slope.highest, shape->lowest), shape->lowest);
}

static void fill_patch(Sorting *sorting, int first, const Polygon *shape) {
    Patch patch = {INFINITY, false};
    sorting->patch_of[first] = sorting->patches.count;
    PUSH(sorting->work, &sorting->waiting, first);
    while (sorting->waiting.count > 0) {
        int triangle = sorting->waiting.items[--sorting->waiting.count];
        patch.gap = lesser(patch.gap, gap_to(sorting->mesh, triangle, shape));
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            int twin = sorting->mesh->twin[edge];
            if (twin != NONE && sorting->patch_of[twin / 3] == NOT_YET) {
                sorting->patch_of[twin / 3] = sorting->patches.count;
                PUSH(sorting->work, &sorting->waiting, twin / 3);
            }
        }
    }
    PUSH(sorting->work, &sorting->patches, patch);
}

// Of two patches that lie one above the other, the farther is passed over.
static void pass_over_other_floors(Sorting *sorting, const IntList *under) {
    Box *boxes = NEW(sorting->work, Box, under->count);
    for (int i = 0; i < under->count; i++)
        boxes[i] = mesh_triangle_box(sorting->mesh, under->items[i]);
    BoxTree tree = box_tree_build(sorting->work, &sorting->work->arena, boxes, under->count);
    for (int i = 0; i < under->count; i++) {
        Vec2 middle = mesh_triangle_middle(sorting->mesh, under->items[i]);
        Patch *own = &sorting->patches.items[sorting->patch_of[under->items[i]]];
        BoxScan scan;
        box_scan_begin_in(&scan, sorting->work, &tree, (Box){middle, middle});
        for (int found; (found = box_scan_next(&scan)) != NONE;) {
            Patch *other = &sorting->patches.items[sorting->patch_of[under->items[found]]];
            if (other->gap != own->gap && mesh_holds(sorting->mesh, under->items[found], lattice_of(middle)))
                (other->gap > own->gap ? other : own)->is_passed_over = true;
        }
    }
}

static void keep_own_floor(Sorting *sorting, const Polygon *shape, IntList *under) {
    sorting->patches.count = 0;
    for (int i = 0; i < under->count; i++)
        sorting->patch_of[under->items[i]] = NOT_YET;
    for (int i = 0; i < under->count; i++)
        if (sorting->patch_of[under->items[i]] == NOT_YET)
            fill_patch(sorting, under->items[i], shape);
    if (sorting->patches.count > 1)
        pass_over_other_floors(sorting, under);
    int kept = 0;
    for (int i = 0; i < under->count; i++) {
        int triangle = under->items[i];
        if (!sorting->patches.items[sorting->patch_of[triangle]].is_passed_over)
            under->items[kept++] = triangle;
        sorting->patch_of[triangle] = NONE;
    }
    under->count = kept;
}

IntList *cover_triangles(Work *work, const Mesh *mesh, Shapes *shapes, const DrawnDoor *drawn, int count) {
    IntList *under = NEW(work, IntList, count);
    Sorting sorting = {work, mesh, .patch_of = NEW(work, int, mesh->triangle_count)};
    for (int triangle = 0; count > 0 && triangle < mesh_void(mesh); triangle++) {
        const IntList *covering = shapes_doors_at(shapes, mesh_triangle_middle(mesh, triangle));
        for (int i = 0; i < covering->count; i++)
            PUSH(work, &under[covering->items[i]], triangle);
        sorting.patch_of[triangle] = NONE;
    }
    for (int i = 0; i < count; i++)
        keep_own_floor(&sorting, &drawn[i].shape, &under[i]);
    return under;
}
