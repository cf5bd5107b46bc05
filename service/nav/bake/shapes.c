// GEOS is given whole numbers of a `step`, counted from the shapes' own corner, and rounds crossings to the
// same. So its results are lattice points, and as good far from the origin as near it.
#include "service/nav/bake/shapes.h"

#include "service/base/box_tree.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

// Beyond this many steps across, a double has too few digits left to place a crossing within one step.
#define MAX_STEPS_ACROSS 1e12

typedef GEOSGeometry *Geometry;
typedef LIST(Geometry) GeometryList;

struct Shapes {
    Work *work;
    GEOSContextHandle_t geos;
    GEOSMakeValidParams *repair;
    GeometryList owned;
    GeometryList parts; // for the next collection
    Lattice corner;
    int64_t step;
    const GEOSPreparedGeometry *areas[SURFACE_WALL + 1]; // by Surface; the floor's is the bounds
    const GEOSPreparedGeometry **doors;
    int door_count;
    BoxTree door_tree;
    IntList doors_found;
};

static void destroy_all(const Shapes *shapes, const GeometryList *list) {
    for (int i = 0; i < list->count; i++)
        if (list->items[i])
            GEOSGeom_destroy_r(shapes->geos, list->items[i]);
}

static void release(void *subject) {
    Shapes *shapes = subject;
    for (int i = 0; i < COUNT_OF(shapes->areas); i++)
        if (shapes->areas[i])
            GEOSPreparedGeom_destroy_r(shapes->geos, shapes->areas[i]);
    for (int i = 0; i < shapes->door_count; i++)
        GEOSPreparedGeom_destroy_r(shapes->geos, shapes->doors[i]);
    destroy_all(shapes, &shapes->owned);
    destroy_all(shapes, &shapes->parts);
    if (shapes->repair)
        GEOSMakeValidParams_destroy_r(shapes->geos, shapes->repair);
    GEOS_finish_r(shapes->geos);
}

// The slot is made before its geometry, so that running out of memory never strands one.
static Geometry *slot_in(Shapes *shapes, GeometryList *list) {
    PUSH(shapes->work, list, NULL);
    return &list->items[list->count - 1];
}

static Vec2 to_steps(const Shapes *shapes, Lattice point) {
    return (Vec2){rint((double)(point.x - shapes->corner.x) / (double)shapes->step),
                  rint((double)(point.y - shapes->corner.y) / (double)shapes->step)};
}

static Lattice from_steps(const Shapes *shapes, Vec2 steps) {
    return (Lattice){shapes->corner.x + llrint(steps.x) * shapes->step,
                     shapes->corner.y + llrint(steps.y) * shapes->step};
}

static void choose_step(Shapes *shapes, Box extent) {
    shapes->corner = lattice_of((Vec2){floor(extent.low.x), floor(extent.low.y)});
    shapes->step = 1;
    while (box_longer_side(extent) * LATTICE_PER_UNIT > MAX_STEPS_ACROSS * (double)shapes->step)
        shapes->step *= 10;
}

static GEOSCoordSequence *sequence_of(const Shapes *shapes, const Vec2 *points, int count) {
    return GEOSCoordSeq_copyFromBuffer_r(shapes->geos, (const double *)points, (unsigned)count, 0, 0);
}

// Adds the repaired polygon to the parts. False if it encloses nothing.
static bool add_polygon(Shapes *shapes, const Polygon *polygon) {
    Vec2 *points = NEW(shapes->work, Vec2, polygon->count + 1);
    for (int i = 0; i <= polygon->count; i++)
        points[i] = to_steps(shapes, lattice_of(polygon->points[i < polygon->count ? i : 0]));
    Geometry *part = slot_in(shapes, &shapes->parts);
    GEOSCoordSequence *sequence = sequence_of(shapes, points, polygon->count + 1);
    Geometry ring = sequence ? GEOSGeom_createLinearRing_r(shapes->geos, sequence) : NULL;
    Geometry drawn = ring ? GEOSGeom_createPolygon_r(shapes->geos, ring, NULL, 0) : NULL;
    if (!drawn)
        work_give_up(shapes->work, WORK_OUT_OF_MEMORY);
    *part = GEOSMakeValidWithParams_r(shapes->geos, drawn, shapes->repair);
    GEOSGeom_destroy_r(shapes->geos, drawn);
    return *part && GEOSisEmpty_r(shapes->geos, *part) == 0;
}

// The union of the parts, which it uses up; NULL if GEOS fails.
static Geometry merge_parts(Shapes *shapes) {
    Geometry *merged = slot_in(shapes, &shapes->owned);
    Geometry all = GEOSGeom_createCollection_r(shapes->geos, GEOS_GEOMETRYCOLLECTION, shapes->parts.items,
                                               (unsigned)shapes->parts.count);
    shapes->parts.count = 0;
    if (!all)
        return NULL;
    *merged = GEOSUnaryUnionPrec_r(shapes->geos, all, 1);
    GEOSGeom_destroy_r(shapes->geos, all);
    return *merged;
}

// Merges the polygons of each surface into one area.
static BakeFault merge_areas(Shapes *shapes, const Layout *layout, Geometry *areas) {
    for (Surface surface = SURFACE_FLOOR; surface <= SURFACE_WALL; surface++) {
        if (surface == SURFACE_FLOOR && layout->bounds.count > 0 && !add_polygon(shapes, &layout->bounds))
            return (BakeFault){.kind = BAKE_FLAT_BOUNDS};
        for (int i = 0; i < layout->obstacle_count; i++)
            if (layout->obstacles[i].surface == surface && !add_polygon(shapes, &layout->obstacles[i]))
                return (BakeFault){BAKE_FLAT_OBSTACLE, i};
        if (shapes->parts.count == 0)
            continue;
        areas[surface] = merge_parts(shapes);
        shapes->areas[surface] = areas[surface] ? GEOSPrepare_r(shapes->geos, areas[surface]) : NULL;
        if (!shapes->areas[surface])
            return (BakeFault){.kind = BAKE_TANGLED};
    }
    return (BakeFault){.kind = BAKE_OK};
}

static BakeFault repair_doors(Shapes *shapes, const Layout *layout, Geometry *areas) {
    shapes->doors = NEW(shapes->work, const GEOSPreparedGeometry *, layout->door_count);
    for (int i = 0; i < layout->door_count; i++) {
        if (!add_polygon(shapes, &layout->doors[i].shape))
            return (BakeFault){BAKE_FLAT_DOOR, i};
        areas[i] = merge_parts(shapes);
        shapes->doors[i] = areas[i] ? GEOSPrepare_r(shapes->geos, areas[i]) : NULL;
        if (!shapes->doors[i])
            return (BakeFault){.kind = BAKE_TANGLED};
        shapes->door_count++;
    }
    return (BakeFault){.kind = BAKE_OK};
}

// How far rounding may have moved a line, and some more.
static double slack_of(const Shapes *shapes) {
    return TOLERANCE + 4 * (double)shapes->step / LATTICE_PER_UNIT;
}

// Moves to the parts those lines of a grid that a polygon may cross. The rest need no splitting, and a
// large grid has millions.
static void take_lines_near(Shapes *shapes, const BoxTree *polygons, Outline *outline) {
    for (int i = 0; i < outline->points.count; i++)
        outline->points.items[i] = from_steps(shapes, to_steps(shapes, outline->points.items[i]));
    int kept = 0;
    for (int i = 0; i < outline->lines.count; i++) {
        OutlineLine line = outline->lines.items[i];
        Lattice from = outline->points.items[line.from], to = outline->points.items[line.to];
        BoxScan scan;
        box_scan_begin(&scan, shapes->work, polygons, (Segment){lattice_position(from), lattice_position(to)},
                       slack_of(shapes));
        if (box_scan_next(&scan) == NONE) {
            outline->lines.items[kept++] = line;
            continue;
        }
        Geometry *part = slot_in(shapes, &shapes->parts);
        GEOSCoordSequence *ends =
            sequence_of(shapes, (Vec2[]){to_steps(shapes, from), to_steps(shapes, to)}, 2);
        *part = ends ? GEOSGeom_createLineString_r(shapes->geos, ends) : NULL;
        if (!*part)
            work_give_up(shapes->work, WORK_OUT_OF_MEMORY);
    }
    outline->lines.count = kept;
}

static void add_lines(const Shapes *shapes, const GEOSGeometry *lines, Outline *outline) {
    for (int i = 0; i < GEOSGetNumGeometries_r(shapes->geos, lines); i++) {
        const GEOSCoordSequence *sequence =
            GEOSGeom_getCoordSeq_r(shapes->geos, GEOSGetGeometryN_r(shapes->geos, lines, i));
        unsigned count = 0;
        if (sequence)
            GEOSCoordSeq_getSize_r(shapes->geos, sequence, &count);
        for (unsigned j = 0; j < count; j++) {
            Vec2 steps;
            GEOSCoordSeq_getXY_r(shapes->geos, sequence, j, &steps.x, &steps.y);
            int point = outline->points.count;
            PUSH(shapes->work, &outline->points, from_steps(shapes, steps));
            if (j > 0)
                PUSH(shapes->work, &outline->lines, (OutlineLine){point - 1, point});
        }
    }
}

static Shapes *start_geos(Work *work) {
    Shapes *shapes = NEW(work, Shapes, 1);
    shapes->work = work;
    shapes->geos = GEOS_init_r();
    work_defer(work, &work->arena, release, shapes);
    shapes->repair = GEOSMakeValidParams_create_r(shapes->geos);
    // This method fills the middle of a star that crosses itself, as its designer meant.
    GEOSMakeValidParams_setMethod_r(shapes->geos, shapes->repair, GEOS_MAKE_VALID_STRUCTURE);
    GEOSMakeValidParams_setKeepCollapsed_r(shapes->geos, shapes->repair, 0);
    return shapes;
}

Shapes *shapes_outline(Work *work, const Layout *layout, Outline *outline, BakeFault *fault) {
    Shapes *shapes = start_geos(work);
    int count = layout->door_count + layout->obstacle_count;
    Box extent = polygon_box(&layout->bounds), *boxes = NEW(work, Box, count);
    for (int i = 0; i < count; i++) {
        boxes[i] = polygon_box(i < layout->door_count ? &layout->doors[i].shape
                                                      : &layout->obstacles[i - layout->door_count]);
        extent = box_joined(extent, boxes[i]);
    }
    for (int i = 0; i < outline->points.count; i++)
        extent = box_with(extent, lattice_position(outline->points.items[i]));
    choose_step(shapes, extent);

    int area_count = COUNT_OF(shapes->areas) + layout->door_count;
    Geometry *areas = NEW(work, Geometry, area_count);
    *fault = merge_areas(shapes, layout, areas);
    if (fault->kind == BAKE_OK)
        *fault = repair_doors(shapes, layout, areas + COUNT_OF(shapes->areas));
    if (fault->kind != BAKE_OK)
        return NULL;
    *fault = (BakeFault){.kind = BAKE_TANGLED};
    for (int i = 0; i < area_count; i++) {
        if (!areas[i])
            continue;
        Geometry *boundary = slot_in(shapes, &shapes->parts);
        *boundary = GEOSBoundary_r(shapes->geos, areas[i]);
        if (!*boundary)
            return NULL;
    }
    shapes->door_tree = box_tree_build(work, &work->arena, boxes, layout->door_count);
    BoxTree polygons = box_tree_build(work, &work->arena, boxes, count);
    take_lines_near(shapes, &polygons, outline);
    const GEOSGeometry *lines = merge_parts(shapes);
    if (!lines)
        return NULL;
    add_lines(shapes, lines, outline);
    *fault = (BakeFault){.kind = BAKE_OK};
    return shapes;
}

static bool covers(const Shapes *shapes, const GEOSPreparedGeometry *area, Vec2 steps) {
    Geometry point = GEOSGeom_createPointFromXY_r(shapes->geos, steps.x, steps.y);
    if (!point)
        work_give_up(shapes->work, WORK_OUT_OF_MEMORY);
    char inside = GEOSPreparedIntersects_r(shapes->geos, area, point);
    GEOSGeom_destroy_r(shapes->geos, point);
    if (inside > 1)
        work_give_up(shapes->work, WORK_OUT_OF_MEMORY);
    return inside;
}

Surface shapes_surface_at(const Shapes *shapes, Vec2 point) {
    Vec2 steps = to_steps(shapes, lattice_of(point));
    if (shapes->areas[SURFACE_FLOOR] && !covers(shapes, shapes->areas[SURFACE_FLOOR], steps))
        return SURFACE_WALL;
    for (Surface surface = SURFACE_WALL; surface > SURFACE_FLOOR; surface--)
        if (shapes->areas[surface] && covers(shapes, shapes->areas[surface], steps))
            return surface;
    return SURFACE_FLOOR;
}

const IntList *shapes_doors_at(Shapes *shapes, Vec2 point) {
    shapes->doors_found.count = 0;
    BoxScan scan;
    box_scan_begin(&scan, shapes->work, &shapes->door_tree, (Segment){point, point}, slack_of(shapes));
    for (int door; (door = box_scan_next(&scan)) != NONE; work_spend(shapes->work, 32))
        if (covers(shapes, shapes->doors[door], to_steps(shapes, lattice_of(point))))
            PUSH(shapes->work, &shapes->doors_found, door);
    return &shapes->doors_found;
}
