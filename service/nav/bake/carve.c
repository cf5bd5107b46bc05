#include "service/nav/bake/carve.h"

#include "service/nav/bake/flat_mesh.h"

// Floor is cut away where other floor is above it by less than this share of `max_step`. What is left is then
// within a step of the floor that it adjoins.
#define BURIED_SHARE 0.9

enum { STEPS_PER_CUT = 20000, STEPS_PER_POINT = 300 };

typedef struct {
    Work *work, *cut; // `cut` is the job in which one facet is cut
    const Facets *facets;
    BoxTree facet_tree, shape_tree;
    const Layout *drawn;
    WeldTolerance tolerance;

    // These are for the facet that is being carved.
    Facet facet;
    LIST(Convex) buried;
    LIST(LayoutDoor) crossing;

    BakeFaultKind fault;
    Facets parts;
} Carver;

// Keeps the part of the shape where `upper` is above `lower` by at least `least`.
static void clip_by_gap(Convex *shape, Slope lower, Slope upper, double least) {
    Vec2 rise = vec2_sub(upper.rise, lower.rise), from = upper.through.at;
    double spare = upper.through.height - slope_height(lower, from) - least, steepness = vec2_dot(rise, rise);
    if (steepness > 1e-18)
        convex_clip(shape, (HalfPlane){vec2_along(from, rise, -spare / steepness), rise});
    else if (spare < 0)
        shape->count = 0;
}

// Returns the part of `other` that buries the current facet. Of two coplanar facets, the earlier buries the
// later.
static Convex part_that_buries(const Carver *carver, Facet other, bool is_earlier) {
    Convex burier = facet_shape(other), overlap = facet_part_within(burier, carver->facet);
    if (convex_is_thin(&overlap, carver->tolerance.across))
        return (Convex){0};
    Slope own = facet_slope(carver->facet), above = facet_slope(other);
    bool is_level = true;
    for (int i = 0; i < overlap.count; i++)
        is_level &= fabs(slope_height(above, overlap.points[i]) - slope_height(own, overlap.points[i])) <=
                    carver->tolerance.across;
    if (is_level)
        return is_earlier ? burier : (Convex){0};
    clip_by_gap(&burier, own, above, 0);
    clip_by_gap(&burier, above, own, -BURIED_SHARE * carver->tolerance.step);
    overlap = facet_part_within(burier, carver->facet);
    return convex_is_thin(&overlap, carver->tolerance.across) ? (Convex){0} : burier;
}

static bool may_bury(const Carver *carver, Facet other) {
    bool is_above = true, is_below = true;
    for (int i = 0; i < 9; i++) {
        double gap = other.verts[i / 3].height - carver->facet.verts[i % 3].height;
        is_above &= gap > carver->tolerance.step + carver->tolerance.across;
        is_below &= gap < -carver->tolerance.across;
    }
    return !is_above && !is_below;
}

static bool holds_facet(const Convex *burier, Facet facet) {
    bool holds = true;
    for (int i = 0; i < 3 * burier->count; i++)
        holds &= half_plane_depth(
                     half_plane_left_of(burier->points[i / 3], burier->points[(i / 3 + 1) % burier->count]),
                     lattice_position(facet.verts[i % 3].at)) >= -TOLERANCE;
    return holds;
}

// Returns false if a single other facet buries the whole of the current facet.
static bool find_buried_parts(Carver *carver, int index) {
    carver->buried.count = 0;
    BoxScan scan;
    box_scan_begin_in(&scan, carver->work, &carver->facet_tree, facet_box(carver->facet));
    for (int other; (other = box_scan_next(&scan)) != NONE; work_spend(carver->work, 8)) {
        if (other == index || !may_bury(carver, carver->facets->items[other]) ||
            !facets_overlap(carver->facets->items[other], carver->facet))
            continue;
        Convex burier = part_that_buries(carver, carver->facets->items[other], other < index);
        if (burier.count > 0 && holds_facet(&burier, carver->facet))
            return false;
        if (burier.count > 0)
            PUSH(carver->work, &carver->buried, burier);
    }
    return true;
}

static bool crosses_facet(const Carver *carver, const Polygon *shape) {
    Box box = facet_box(carver->facet);
    work_spend(carver->work, shape->count);
    for (int i = 0; i < shape->count; i++) {
        Segment side = {shape->points[i], shape->points[(i + 1) % shape->count]};
        if (boxes_overlap(box_around(side), box) &&
            facet_part_within((Convex){{side.from, side.to}, 2}, carver->facet).count > 0)
            return true;
    }
    return false;
}

static void find_crossing_shapes(Carver *carver) {
    carver->crossing.count = 0;
    BoxScan scan;
    box_scan_begin_in(&scan, carver->work, &carver->shape_tree, facet_box(carver->facet));
    for (int found; (found = box_scan_next(&scan)) != NONE;) {
        const LayoutDoor *door = &carver->drawn->doors[found];
        bool crosses = false;
        int64_t point_count = 0;
        for (int part = 0; part <= door->more_count; part++) {
            crosses = crosses || crosses_facet(carver, door_part(door, part));
            point_count += door_part(door, part)->count;
        }
        if (crosses) {
            PUSH(carver->work, &carver->crossing, *door);
            work_spend(carver->work, STEPS_PER_POINT * point_count);
        }
    }
}

// Cuts the facet by baking it as a small flat map. The facet is that map's bounds, the parts that bury it are
// its obstacles, and the shapes are its doors, which only add edges.
static void cut(void *context) {
    Carver *carver = context;
    Work *work = carver->cut;
    Convex outline = facet_shape(carver->facet);
    Polygon *buried = NEW(work, Polygon, carver->buried.count);
    for (int i = 0; i < carver->buried.count; i++)
        buried[i] =
            (Polygon){carver->buried.items[i].points, carver->buried.items[i].count, .surface = SURFACE_WALL};
    Layout layout = {.bounds = {outline.points, .count = outline.count},
                     .obstacles = buried,
                     .obstacle_count = carver->buried.count,
                     .doors = carver->crossing.items,
                     .door_count = carver->crossing.count,
                     .is_stored = carver->drawn->is_stored};
    BakedMesh baked;
    BakeFault fault = flat_mesh_build(work, &work->arena, &layout, &baked);
    if (fault.kind != BAKE_OK && fault.kind != BAKE_NO_FLOOR && fault.kind != BAKE_FLAT_BOUNDS)
        carver->fault = fault.kind == BAKE_TOO_MANY_CROSSINGS ? fault.kind : BAKE_TANGLED;
    Slope slope = facet_slope(carver->facet);
    for (int triangle = 0; fault.kind == BAKE_OK && triangle < baked.mesh.triangle_count; triangle++) {
        if (!mesh_passable(&baked.mesh, triangle, PASS_WALK))
            continue;
        Facet part = {.area = carver->facet.area};
        for (int i = 0; i < 3; i++) {
            Lattice at = edge_start(&baked.mesh, 3 * triangle + i);
            part.verts[i] = (FacetVertex){at, slope_height_within(slope, lattice_position(at))};
        }
        PUSH(carver->work, &carver->parts, part);
    }
}

// Each cut is a separate job, so that its memory is freed before the next.
static void cut_facet(Carver *carver) {
    work_spend(carver->work, STEPS_PER_CUT * (int64_t)(1 + carver->buried.count));
    carver->cut->steps_left = carver->work->steps_left;
    WorkOutcome outcome = work_run(carver->cut, cut, carver);
    arena_release(&carver->cut->arena);
    carver->work->steps_left = carver->cut->steps_left;
    if (outcome != WORK_DONE)
        work_abort(carver->work, outcome);
}

CarveResult carve(Work *work, Facets *facets, const Layout *drawn, WeldTolerance tolerance,
                  bool may_be_buried) {
    if (!may_be_buried && drawn->door_count == 0)
        return (CarveResult){.fault = BAKE_OK};
    Box *boxes = NEW(work, Box, drawn->door_count);
    for (int i = 0; i < drawn->door_count; i++)
        boxes[i] = door_box(&drawn->doors[i]);
    Carver carver = {work, work_new_child(work), facets, .drawn = drawn, .tolerance = tolerance};
    if (may_be_buried)
        carver.facet_tree = facets_tree(work, facets);
    carver.shape_tree = box_tree_build(work, &work->arena, boxes, drawn->door_count);
    int untouched = 0;
    for (int i = 0; i < facets->count && carver.fault == BAKE_OK; i++) {
        carver.facet = facets->items[i];
        if (may_be_buried && !find_buried_parts(&carver, i))
            continue;
        find_crossing_shapes(&carver);
        if (carver.buried.count + carver.crossing.count > 0) {
            cut_facet(&carver);
        } else {
            PUSH(work, &carver.parts, carver.facet);
            untouched++;
        }
    }
    CarveResult result = {carver.fault, .has_cut = untouched != facets->count};
    *facets = carver.parts;
    return result;
}
