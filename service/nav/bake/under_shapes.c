// Region growing: the facets under a shape are grouped into connected patches, each grown from the remaining
// facet that is nearest to the shape in height.
#include "service/nav/bake/under_shapes.h"

#include "service/base/heap.h"
#include "service/nav/floors.h"

typedef struct {
    Work *work;
    const Facets *facets;
    const int *twins;
    WeldTolerance tolerance;
    BoxTree tree;  // of all the facets
    int *patch_of; // by facet: NONE unless the facet is under the current shape
    const Polygon *shape;
    LIST(bool) rejected; // by patch
    Heap seeds, frontier;
} PatchSearch;

enum { UNVISITED = -2 };

// How far the facet is above the shape; negative if it is below.
static double rise_to(const PatchSearch *search, int facet) {
    Slope slope = facet_slope(search->facets->items[facet]);
    return max_of(slope.lowest - search->shape->highest, 0) +
           min_of(slope.highest - search->shape->lowest, 0);
}

static double gap_to(const PatchSearch *search, int facet) {
    return floors_gap(rise_to(search, facet), 0);
}

// Returns the patch of a facet that is stacked with this facet and nearer to the shape, or NONE.
static int rival_patch(const PatchSearch *search, int facet) {
    const Facet *facets = search->facets->items;
    double gap = gap_to(search, facet);
    BoxScan scan;
    box_scan_begin_in(&scan, search->work, &search->tree, facet_box(facets[facet]));
    for (int other; gap > 0 && (other = box_scan_next(&scan)) != NONE;) {
        if (search->patch_of[other] < 0 || gap_to(search, other) >= gap ||
            !facets_overlap(facets[facet], facets[other]))
            continue;
        Convex shared = facet_part_within(facet_shape(facets[facet]), facets[other]);
        if (!convex_is_thin(&shared, search->tolerance.across))
            return search->patch_of[other];
    }
    return NONE;
}

// As in floors_locate, a shape that is just past the edge of its floor does not belong to a floor far below.
static bool has_nearer_floor_beside(const PatchSearch *search, int seed) {
    const Polygon *shape = search->shape;
    double reach = fabs(rise_to(search, seed)) / EDGE_PREFERENCE;
    if (reach * EDGE_PREFERENCE <= search->tolerance.step)
        return false;
    BoxScan scan;
    box_scan_begin_in(&scan, search->work, &search->tree, box_grown(polygon_box(shape), reach));
    for (int other; (other = box_scan_next(&scan)) != NONE;) {
        if (search->patch_of[other] != NONE || fabs(rise_to(search, other)) >= reach)
            continue;
        Convex outline = facet_shape(search->facets->items[other]);
        for (int i = 0; i < shape->count; i++) {
            Vec2 corner = shape->points[i], nearest = convex_nearest(&outline, corner);
            double height = slope_height_within(facet_slope(search->facets->items[other]), nearest);
            work_spend(search->work, 4);
            Point on_shape = {corner, clamp(height, shape->lowest, shape->highest)};
            if (point_distance((Point){nearest, height}, on_shape) < reach)
                return true;
        }
    }
    return false;
}

// On a spiral stair, a patch stops where it would overlap itself. A patch that overlaps a nearer patch is
// another floor, and is rejected.
static void grow_patch(PatchSearch *search, int seed) {
    int patch = search->rejected.count;
    bool is_rejected = has_nearer_floor_beside(search, seed);
    for (heap_push(search->work, &search->frontier, 0, seed); search->frontier.count > 0;) {
        int facet = heap_pop(&search->frontier).item;
        if (search->patch_of[facet] != UNVISITED)
            continue;
        int rival = rival_patch(search, facet);
        if (rival == patch)
            continue;
        is_rejected |= rival != NONE;
        search->patch_of[facet] = patch;
        for (const int *twin = &search->twins[3 * facet]; twin < &search->twins[3 * facet + 3]; twin++)
            if (*twin != NONE && search->patch_of[*twin / 3] == UNVISITED)
                heap_push(search->work, &search->frontier, gap_to(search, *twin / 3), *twin / 3);
    }
    PUSH(search->work, &search->rejected, is_rejected);
}

static void keep_own_floor(PatchSearch *search, IntList *under) {
    search->rejected.count = 0;
    for (int i = 0; i < under->count; i++) {
        search->patch_of[under->items[i]] = UNVISITED;
        heap_push(search->work, &search->seeds, gap_to(search, under->items[i]), under->items[i]);
    }
    while (search->seeds.count > 0) {
        int seed = heap_pop(&search->seeds).item;
        if (search->patch_of[seed] == UNVISITED)
            grow_patch(search, seed);
    }
    int kept = 0;
    for (int i = 0; i < under->count; i++) {
        int facet = under->items[i];
        if (!search->rejected.items[search->patch_of[facet]])
            under->items[kept++] = facet;
        search->patch_of[facet] = NONE;
    }
    under->count = kept;
}

static PatchSearch begin_search(Work *work, const Facets *facets, const int *twins, WeldTolerance tolerance) {
    PatchSearch search = {
        work, facets, twins, tolerance, facets_tree(work, facets), .patch_of = NEW(work, int, facets->count)};
    for (int facet = 0; facet < facets->count; facet++)
        search.patch_of[facet] = NONE;
    return search;
}

void facets_keep_own_floor(Work *work, const Facets *facets, const int *twins, WeldTolerance tolerance,
                           const Polygon *shape, IntList *under) {
    PatchSearch search = begin_search(work, facets, twins, tolerance);
    search.shape = shape;
    keep_own_floor(&search, under);
}

IntList *facets_under_shapes(Work *work, const Facets *facets, const int *twins, WeldTolerance tolerance,
                             Shapes *shapes, const Layout *drawn) {
    IntList *under = NEW(work, IntList, drawn->door_count);
    if (drawn->door_count == 0)
        return under;
    PatchSearch search = begin_search(work, facets, twins, tolerance);
    for (int facet = 0; facet < facets->count; facet++) {
        Convex outline = facet_shape(facets->items[facet]);
        const IntList *covering = shapes_doors_at(shapes, convex_centre(&outline));
        for (int i = 0; i < covering->count; i++)
            PUSH(work, &under[covering->items[i]], facet);
    }
    for (int i = 0; i < drawn->door_count; i++) {
        search.shape = &drawn->doors[i].shape;
        keep_own_floor(&search, &under[i]);
    }
    return under;
}
