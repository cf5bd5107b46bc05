#include "service/nav/bake/navmesh.h"

#include "service/base/hash.h"
#include "service/nav/bake/areas.h"
#include "service/nav/bake/carve.h"
#include "service/nav/bake/offset.h"
#include "service/nav/bake/simplify.h"
#include "service/nav/bake/stitch.h"
#include "service/nav/bake/under_shapes.h"
#include "service/nav/floors.h"

#include <stdlib.h>
#include <string.h>

// The weld tolerance covers an export's rounding: to a few decimals, or to single precision, whose error
// grows with the coordinate. That could swallow whole triangles, so it is capped at a share of the median
// edge.
#define DECIMALS_ERROR 1e-3
#define SINGLE_ERROR 2.5e-7
#define MOST_OF_AN_EDGE 0.01

// How far carving may move a point by rounding, as a share of the size of its whole input.
#define CARVING_ERROR 4e-11

// Vertical triangles, and others with no area from above, are left out.
static Facets facets_of(Work *work, const Navmesh *navmesh, Box *box) {
    Facets facets = {0};
    *box = EMPTY_BOX;
    for (int first = 0; first < navmesh->index_count; first += 3) {
        Facet facet = {.area = navmesh->areas ? navmesh->areas[first / 3] : 0};
        for (int i = 0; i < 3; i++) {
            Point point = navmesh->vertices[navmesh->indices[first + i]];
            facet.verts[i] = (FacetVertex){lattice_of(point.at), point.height};
        }
        if (facet_winding(facet) == 0)
            continue;
        PUSH(work, &facets,
             facet_winding(facet) > 0
                 ? facet
                 : (Facet){{facet.verts[0], facet.verts[2], facet.verts[1]}, facet.area});
        *box = box_union(*box, facet_box(facet));
    }
    return facets;
}

static double tolerance_of(Work *work, const Facets *facets, Box box) {
    double *lengths = NEW(work, double, 3 * facets->count);
    for (int edge = 0; edge < 3 * facets->count; edge++)
        lengths[edge] = vec2_distance(facets_segment(facets, edge).from, facets_segment(facets, edge).to);
    qsort(lengths, 3 * (size_t)facets->count, sizeof *lengths, compare_doubles);
    double farthest = max_of(max_of(-box.low.x, box.high.x), max_of(-box.low.y, box.high.y));
    return clamp(max_of(DECIMALS_ERROR, farthest * SINGLE_ERROR), TOLERANCE,
                 max_of(lengths[3 * facets->count / 2] * MOST_OF_AN_EDGE, TOLERANCE));
}

// Lists the doors, the obstacles and the areas, in that order and all as doors, since all are cut into the
// floor alike.
static Layout shapes_of(Work *work, const Layout *layout, Box *box) {
    int count = 0;
    LayoutDoor *shapes =
        NEW(work, LayoutDoor, layout->door_count + layout->obstacle_count + layout->area_count);
    for (int i = 0; i < layout->door_count; i++)
        shapes[count++] = layout->doors[i];
    for (int i = 0; i < layout->obstacle_count; i++)
        shapes[count++].shape = layout->obstacles[i];
    for (int i = 0; layout->navmesh.margin > 0 && i < count; i++)
        shapes[i] = offset_door(work, shapes[i], layout->navmesh.margin);
    for (int i = 0; i < layout->area_count; i++)
        shapes[count++].shape = layout->areas[i].shape;
    for (int i = 0; i < count; i++)
        *box = box_union(*box, door_box(&shapes[i]));
    return (Layout){.doors = shapes, .door_count = count, .is_stored = layout->is_stored};
}

// Converts a fault about one of the shapes that shapes_of listed.
static BakeFault fault_in_layout(const Layout *layout, BakeFault fault) {
    int obstacle = fault.index - layout->door_count, area = obstacle - layout->obstacle_count;
    return fault.kind != BAKE_FLAT_DOOR || obstacle < 0 ? fault
           : area < 0                                   ? (BakeFault){BAKE_FLAT_OBSTACLE, .index = obstacle}
                                                        : (BakeFault){BAKE_FLAT_AREA, .index = area};
}

// Returns each facet's area number, or NULL if the layout has no areas. `under` lists each area's facets.
static const int *paint_areas(Work *work, const Layout *layout, const IntList *under, const Facets *facets) {
    if (layout_count_areas(layout) == 0)
        return NULL;
    const int *first_equal = areas_find_first_equal(work, layout);
    int *area_of = NEW(work, int, facets->count);
    for (int facet = 0; facet < facets->count; facet++)
        area_of[facet] = facets->items[facet].area > 0 ? first_equal[facets->items[facet].area - 1] : NONE;
    for (int area = 0; area < layout->area_count; area++)
        for (int i = 0; i < under[area].count; i++)
            area_of[under[area].items[i]] = first_equal[layout_legend_count(layout) + area];
    return area_of;
}

// Vertices at one position are not shared, since no query compares vertex indices.
static Mesh mesh_of(Work *work, Arena *arena, const Facets *facets, const int *twins) {
    int floor_edges = 3 * facets->count, count = floor_edges + 3;
    Lattice *vertices = NEW_IN(work, arena, Lattice, count);
    int *origin = NEW_IN(work, arena, int, count), *twin = NEW_IN(work, arena, int, count);
    double *heights = NEW_IN(work, arena, double, count);
    for (int edge = 0; edge < count; edge++) {
        FacetVertex vertex = facets_start(facets, edge % floor_edges); // the void copies the first facet
        vertices[edge] = vertex.at;
        heights[edge] = vertex.height;
        origin[edge] = edge;
        twin[edge] = edge < floor_edges ? twins[edge] : NONE;
    }
    return (Mesh){
        vertices, origin, twin, .heights = heights, .vertex_count = count, .triangle_count = count / 3};
}

// Builds the mesh from simplified facets. The original facets become the detail mesh, if their heights
// differ.
static void simplify_mesh(Work *work, Arena *arena, Facets *facets, int *twins, const Layout *layout,
                          BakedMesh *baked) {
    int shape_count = layout->door_count + layout->obstacle_count;
    const int *area_of = paint_areas(work, layout, baked->door_triangles + shape_count, facets);
    uint64_t *kinds = NEW(work, uint64_t, facets->count);
    for (int facet = 0; area_of && facet < facets->count; facet++)
        kinds[facet] = hash_number(1, (uint64_t)area_of[facet]);
    for (int shape = 0; shape < shape_count; shape++)
        for (int i = 0; i < baked->door_triangles[shape].count; i++)
            kinds[baked->door_triangles[shape].items[i]] += hash_number(0, (uint64_t)shape);
    Facets fine = *facets;
    fine.items = COPY_TO(work, &work->arena, fine.items, fine.count);
    const int *fine_twins = COPY_TO(work, &work->arena, twins, 3 * fine.count);
    Simplification result = simplify(work, facets, twins, kinds, baked->floors.max_step / 2);
    if (result.has_moved)
        baked->floors.detail = mesh_of(work, arena, &fine, fine_twins);
    baked->mesh = mesh_of(work, arena, facets, twins);
    for (IntList *under = baked->door_triangles; under < baked->door_triangles + shape_count; under++) {
        int kept = 0;
        for (int i = 0; i < under->count; i++)
            if (result.places[under->items[i]] != NONE)
                under->items[kept++] = result.places[under->items[i]];
        under->count = kept;
    }
    if (!area_of)
        return;
    baked->area_of = NEW_IN(work, arena, int, baked->mesh.triangle_count);
    for (int facet = 0; facet < fine.count; facet++)
        if (result.places[facet] != NONE)
            baked->area_of[result.places[facet]] = area_of[facet];
    baked->area_of[mesh_void(&baked->mesh)] = NONE;
}

// Gives the triangles under obstacles their surface. Returns false if no floor is left.
static bool lay_surfaces(Work *work, Arena *arena, const Layout *layout, BakedMesh *baked) {
    uint8_t *surfaces = NEW_IN(work, arena, uint8_t, baked->mesh.triangle_count);
    surfaces[mesh_void(&baked->mesh)] = SURFACE_WALL;
    for (int i = 0; i < layout->obstacle_count; i++) {
        const IntList *under = &baked->door_triangles[layout->door_count + i];
        for (int j = 0; j < under->count; j++)
            if (surfaces[under->items[j]] < layout->obstacles[i].surface)
                surfaces[under->items[j]] = (uint8_t)layout->obstacles[i].surface;
    }
    baked->mesh.surface = surfaces;
    return memchr(surfaces, SURFACE_FLOOR, (size_t)baked->mesh.triangle_count);
}

BakeFault navmesh_build(Work *work, Arena *arena, const Layout *layout, BakedMesh *baked) {
    *baked = (BakedMesh){0};
    Facets facets = facets_of(work, &layout->navmesh, &baked->box);
    if (facets.count == 0)
        return (BakeFault){.kind = BAKE_FLAT_NAVMESH};
    Box box_of_all = baked->box;
    Layout drawn = shapes_of(work, layout, &box_of_all);
    BakeFault fault = {.kind = BAKE_OK};
    Shapes *shapes = drawn.door_count > 0 ? shapes_outline(work, &drawn, NULL, &(Outline){0}, &fault) : NULL;
    if (fault.kind != BAKE_OK)
        return fault_in_layout(layout, fault);

    WeldTolerance tolerance = {tolerance_of(work, &facets, baked->box), layout->navmesh.max_step};
    baked->floors = (Floors){.tolerance = tolerance.across, .max_step = tolerance.step};
    facets_weld(work, &facets, tolerance.across);
    int *twins = stitch(work, &facets, tolerance);
    CarveResult carving = carve(work, &facets, &drawn, tolerance, !layout->navmesh.skips_carving);
    if (carving.fault != BAKE_OK)
        return (BakeFault){.kind = carving.fault};
    if (carving.has_cut) {
        // The tolerance is much finer this time, or a thin door would be welded away.
        WeldTolerance fine = {TOLERANCE + box_longer_side(box_of_all) * CARVING_ERROR,
                              tolerance.step + tolerance.across};
        facets_weld(work, &facets, fine.across);
        twins = stitch(work, &facets, fine);
    }
    if (facets.count == 0)
        return (BakeFault){.kind = BAKE_FLAT_NAVMESH};
    baked->door_triangles = facets_under_shapes(work, &facets, twins, tolerance, shapes, &drawn);
    simplify_mesh(work, arena, &facets, twins, layout, baked);
    floors_build_grids(work, arena, &baked->mesh, &baked->floors);
    return (BakeFault){.kind = lay_surfaces(work, arena, layout, baked) ? BAKE_OK : BAKE_NO_FLOOR};
}
