#include "service/nav/bake/flat_mesh.h"

#include "service/nav/bake/areas.h"
#include "service/nav/bake/grid.h"
#include "service/nav/bake/shapes.h"
#include "service/nav/bake/triangulate.h"

// The centroid of the region's fattest triangle, which no rounding can put in another region.
static Vec2 point_well_inside(const Mesh *mesh, const IntList *region) {
    Vec2 best = {0, 0};
    double best_width = -1;
    for (int i = 0; i < region->count; i++) {
        Segment base = edge_segment(mesh, 3 * region->items[i]);
        Vec2 apex = lattice_position(edge_start(mesh, 3 * region->items[i] + 2));
        Vec2 a = vec2_sub(base.to, base.from), b = vec2_sub(apex, base.from);
        double width = vec2_cross(a, b) / (vec2_length(a) + vec2_length(b));
        if (i == 0 || width > best_width) {
            best_width = width;
            best = vec2_along(base.from, vec2_add(a, b), 1.0 / 3);
        }
    }
    return best;
}

// What a flat mesh is drawn from.
typedef struct {
    const Grid *grid;
    Shapes *shapes;         // or NULL
    const int *first_equal; // NULL if there are no areas
} Sources;

static int area_at(const Sources *sources, Vec2 point) {
    int drawn = sources->shapes ? shapes_area_at(sources->shapes, point) : NONE;
    int number = drawn != NONE ? sources->grid->legend_count + drawn : grid_area_at(sources->grid, point);
    return number == NONE ? NONE : sources->first_equal[number];
}

// Gives each triangle its surface and its area, and lists it under the doors that contain it. Returns false
// if there is no floor.
static bool label_regions(Work *work, Arena *arena, const bool *on_outline, const Sources *sources,
                          BakedMesh *baked) {
    Mesh *mesh = &baked->mesh;
    const Grid *grid = sources->grid;
    Shapes *shapes = sources->shapes;
    int count = mesh->triangle_count;
    uint8_t *surfaces = NEW_IN(work, arena, uint8_t, count);
    baked->area_of = sources->first_equal ? NEW_IN(work, arena, int, count) : NULL;
    bool *listed = NEW(work, bool, count), has_floor = false;
    IntList region = {0};
    for (int first = 0; first < count; first++) {
        if (listed[first])
            continue;
        mesh_flood_fill(work, mesh, on_outline, first, listed, &region);
        Vec2 inside = point_well_inside(mesh, &region);
        Surface of_grid = grid->cells ? grid_surface_at(grid, inside) : SURFACE_FLOOR;
        Surface of_shapes = shapes ? shapes_surface_at(shapes, inside) : SURFACE_FLOOR;
        for (int i = 0; i < region.count; i++)
            surfaces[region.items[i]] = (uint8_t)(of_grid > of_shapes ? of_grid : of_shapes);
        has_floor |= surfaces[first] == SURFACE_FLOOR;
        int area = baked->area_of && surfaces[first] != SURFACE_WALL ? area_at(sources, inside) : NONE;
        for (int i = 0; baked->area_of && i < region.count; i++)
            baked->area_of[region.items[i]] = area;
        const IntList *doors = shapes ? shapes_doors_at(shapes, inside) : &(IntList){0};
        for (int door = 0; door < doors->count; door++)
            for (int i = 0; i < region.count; i++)
                PUSH(work, &baked->door_triangles[doors->items[door]], region.items[i]);
    }
    mesh->surface = surfaces;
    return has_floor;
}

static Box box_round(const Outline *outline) {
    Box box = outline->points.count > 0 ? EMPTY_BOX : (Box){{0, 0}, {1, 1}};
    for (int i = 0; i < outline->points.count; i++)
        box = box_with(box, lattice_position(outline->points.items[i]));
    return box;
}

BakeFault flat_mesh_build(Work *work, Arena *arena, const Layout *layout, BakedMesh *baked) {
    Outline outline = {0};
    Sources sources = {&layout->grid, .first_equal = layout_count_areas(layout) > 0
                                                         ? areas_find_first_equal(work, layout)
                                                         : NULL};
    if (layout->grid.cells)
        grid_outline(work, &layout->grid, sources.first_equal, &outline);
    if (layout->bounds.count + layout->obstacle_count + layout->door_count + layout->area_count > 0) {
        BakeFault fault;
        sources.shapes = shapes_outline(work, layout, sources.first_equal, &outline, &fault);
        if (!sources.shapes)
            return fault;
    }
    *baked = (BakedMesh){.door_triangles = NEW(work, IntList, layout->door_count)};
    const bool *on_outline = triangulate(work, arena, &outline, &baked->mesh);
    if (!on_outline || !label_regions(work, arena, on_outline, &sources, baked))
        return (BakeFault){.kind = on_outline ? BAKE_NO_FLOOR : BAKE_TANGLED};
    baked->box = box_round(&outline);
    return (BakeFault){.kind = BAKE_OK};
}
