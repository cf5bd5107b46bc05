#include "service/nav/carve/own_floor.h"

#include "service/nav/bake/under_shapes.h"
#include "service/nav/carve/base.h"
#include "service/nav/floors.h"

#include <stdlib.h>

typedef struct {
    const Map *stored;
    const Triangulator *carving;
    const Polygon *polygon;
    IntList *covered;
    Span *heights;
} FloorChoice;

// A simplified mesh's heights may be far off, so the facet is moved to the true floor.
static Facet facet_of(Work *work, const FloorChoice *choice, int triangle) {
    const Mesh *mesh = choice->carving->mesh;
    int source = label_source(choice->carving->labels[triangle]);
    Slope slope = mesh_slope(&choice->stored->mesh, source);
    Vec2 middle = lattice_position(mesh_centroid(mesh, triangle));
    double lift = floors_height_in(work, choice->stored, source, middle) - slope_height_within(slope, middle);
    work_spend(work, 12);
    Facet facet;
    for (int i = 0; i < 3; i++) {
        Lattice at = edge_start(mesh, 3 * triangle + i);
        facet.verts[i] = (FacetVertex){at, slope_height_within(slope, lattice_position(at)) + lift};
    }
    return facet;
}

static void take_in(Span *heights, Facet facet) {
    for (int i = 0; i < 3; i++)
        *heights = span_with(*heights, facet.verts[i].height);
}

// Appends the stored floor that may be nearer to the polygon than the floor under it is.
static void add_floor_beside(Work *work, const FloorChoice *choice, double gap, Facets *facets) {
    const Mesh *mesh = &choice->stored->mesh;
    BoxScan scan;
    box_scan_begin_in(&scan, work, &choice->stored->floors.grid.tree,
                      box_grown(polygon_box(choice->polygon), gap / EDGE_PREFERENCE));
    for (int triangle; (triangle = box_scan_next(&scan)) != NONE; work_spend(work, 4)) {
        Facet facet;
        for (int i = 0; i < 3; i++)
            facet.verts[i] =
                (FacetVertex){edge_start(mesh, 3 * triangle + i), mesh->heights[3 * triangle + i]};
        Slope slope = facet_slope(facet);
        if (max_of(slope.lowest - choice->polygon->highest, choice->polygon->lowest - slope.highest) <
            gap / EDGE_PREFERENCE)
            PUSH(work, facets, facet);
    }
}

// The twins among the covered triangles, which are in order, and then none for the other facets.
static const int *local_twins(Work *work, const FloorChoice *choice, int facet_count) {
    const IntList *covered = choice->covered;
    int *twins = NEW(work, int, 3 * facet_count);
    for (int edge = 0; edge < 3 * facet_count; edge++) {
        int twin =
            edge < 3 * covered->count ? choice->carving->twin[3 * covered->items[edge / 3] + edge % 3] : NONE;
        const int *found = twin == NONE ? NULL
                                        : bsearch(&(int){twin / 3}, covered->items, (size_t)covered->count,
                                                  sizeof(int), compare_ints);
        twins[edge] = found ? 3 * (int)(found - covered->items) + twin % 3 : NONE;
    }
    return twins;
}

static void choose_floor(Work *work, void *context) {
    const FloorChoice *choice = context;
    const Floors *floors = &choice->stored->floors;
    IntList *covered = choice->covered,
            kept = {NEW(work, int, covered->count), covered->count, covered->count};
    qsort(covered->items, (size_t)covered->count, sizeof(int), compare_ints);
    Facets facets = {NEW(work, Facet, covered->count), covered->count, covered->count};
    for (int i = 0; i < covered->count; i++) {
        facets.items[i] = facet_of(work, choice, covered->items[i]);
        kept.items[i] = i;
    }
    double gap = max_of(choice->heights->leave - choice->polygon->highest,
                        choice->polygon->lowest - choice->heights->enter);
    if (gap > floors->max_step)
        add_floor_beside(work, choice, gap, &facets);
    facets_keep_own_floor(work, &facets, local_twins(work, choice, facets.count),
                          (WeldTolerance){floors->tolerance, floors->max_step}, choice->polygon, &kept);
    *choice->heights = EMPTY_SPAN;
    covered->count = kept.count;
    for (int i = 0; i < kept.count; i++) {
        covered->items[i] = covered->items[kept.items[i]];
        take_in(choice->heights, facets.items[kept.items[i]]);
    }
}

Span own_floor_keep(const Map *stored, const Triangulator *carving, const Polygon *polygon,
                    IntList *covered) {
    Span heights = EMPTY_SPAN;
    FloorChoice choice = {stored, carving, polygon, covered, .heights = &heights};
    for (int i = 0; i < covered->count; i++)
        take_in(&heights, facet_of(carving->work, &choice, covered->items[i]));
    // Floors are never stacked so closely that two could both be this near.
    double near = stored->floors.max_step / 3;
    if (heights.enter < polygon->lowest - near || heights.leave > polygon->highest + near)
        work_run_stage(carving->work, choose_floor, &choice);
    return heights;
}
