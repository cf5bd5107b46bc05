#include "service/nav/bake/overlay.h"

#include "service/nav/bake/clusters.h"
#include "service/nav/bake/geos_start.h"

#include <string.h>

// Costs that were measured on GEOS 3.11.
enum { BYTES_PER_POINT = 1000, BYTES_PER_LINE = 2000, BYTES_PER_CROSSING = 2000, STEPS_PER_CROSSING = 2000 };

// The step budget for the first count of crossings among all the polygons.
enum { FIRST_COUNT_STEPS = 100 * 1000 * 1000, FIRST_COUNT_STEPS_PER_SIDE = 400 };

enum { FEW_CROSSINGS = 1000, FEW_POLYGONS = 256, UNKNOWN = -1 };

typedef GEOSGeometry *Geometry;
typedef LIST(Geometry) GeometryList;

// Whenever the job may abort, every live geometry is in one of the lists, so that `release` frees it.
struct Overlay {
    Work *work, *counting;
    GEOSContextHandle_t geos;
    GEOSMakeValidParams *repair;
    GeometryList polygons, lines, copies;
    SegmentList sides;
    int crossings_left, counted;
    bool is_stored, is_out_of_memory;
    BakeFaultKind fault;
};

static void destroy_all(const Overlay *overlay, GeometryList *list) {
    for (; list->count > 0; list->count--)
        if (list->items[list->count - 1])
            GEOSGeom_destroy_r(overlay->geos, list->items[list->count - 1]);
}

static void release(void *subject) {
    Overlay *overlay = subject;
    destroy_all(overlay, &overlay->polygons);
    destroy_all(overlay, &overlay->lines);
    destroy_all(overlay, &overlay->copies);
    if (overlay->repair)
        GEOSMakeValidParams_destroy_r(overlay->geos, overlay->repair);
    GEOS_finish_r(overlay->geos);
}

// The exception's text is all that GEOS reports about why a call failed.
static void note_error(const char *message, void *subject) {
    ((Overlay *)subject)->is_out_of_memory |= strstr(message, "bad_alloc") != NULL;
}

// Checks what a GEOS call returned, which must already be in a list. Returns false if there has been any
// fault.
static bool check(Overlay *overlay, const void *result) {
    if (overlay->is_out_of_memory)
        work_abort(overlay->work, WORK_OUT_OF_MEMORY);
    if (!result && overlay->fault == BAKE_OK)
        overlay->fault = BAKE_TANGLED;
    return overlay->fault == BAKE_OK;
}

static void reserve(const Overlay *overlay, int count, size_t bytes_each) {
    if (count == 0)
        return;
    size_t bytes;
    if (__builtin_mul_overflow(count, bytes_each, &bytes))
        work_abort(overlay->work, WORK_PAST_MEMORY_LIMIT);
    work_count_bytes(overlay->work, overlay->is_stored ? 0 : bytes);
    work_reserve(overlay->work, bytes);
}

static void spend(const Overlay *overlay, int64_t steps) {
    work_spend(overlay->work, overlay->is_stored ? 0 : steps);
}

Overlay *overlay_new(Work *work, int point_count, bool is_stored) {
    Overlay *overlay = NEW(work, Overlay, 1);
    *overlay = (Overlay){work, work_new_child(work), .crossings_left = MAX_CROSSINGS, .is_stored = is_stored};
    reserve(overlay, point_count, BYTES_PER_POINT);
    overlay->geos = geos_start();
    if (!overlay->geos)
        work_abort(work, WORK_OUT_OF_MEMORY);
    work_defer(work, &work->arena, release, overlay);
    GEOSContext_setErrorMessageHandler_r(overlay->geos, note_error, overlay);
    overlay->repair = GEOSMakeValidParams_create_r(overlay->geos);
    if (!overlay->repair)
        work_abort(work, WORK_OUT_OF_MEMORY);
    // This method fills the middle of a star that crosses itself, as its designer meant.
    GEOSMakeValidParams_setMethod_r(overlay->geos, overlay->repair, GEOS_MAKE_VALID_STRUCTURE);
    GEOSMakeValidParams_setKeepCollapsed_r(overlay->geos, overlay->repair, 0);
    return overlay;
}

BakeFaultKind overlay_fault(const Overlay *overlay) {
    return overlay->fault;
}

// The slot is allocated before its geometry, so that running out of memory never leaks a geometry.
static Geometry *slot_in(Overlay *overlay, GeometryList *list) {
    PUSH(overlay->work, list, NULL);
    return &list->items[list->count - 1];
}

static void add_sides_of_line(Overlay *overlay, const GEOSGeometry *line) {
    const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(overlay->geos, line);
    unsigned count = 0;
    if (check(overlay, sequence))
        GEOSCoordSeq_getSize_r(overlay->geos, sequence, &count);
    Vec2 last = {0, 0}, point;
    for (unsigned i = 0; i < count; i++, last = point) {
        GEOSCoordSeq_getXY_r(overlay->geos, sequence, i, &point.x, &point.y);
        if (i > 0)
            PUSH(overlay->work, &overlay->sides, (Segment){last, point});
    }
}

static void add_sides(Overlay *overlay, const GEOSGeometry *shape) {
    GEOSContextHandle_t geos = overlay->geos;
    int type = GEOSGeomTypeId_r(geos, shape);
    if (type == GEOS_LINESTRING || type == GEOS_LINEARRING) {
        add_sides_of_line(overlay, shape);
    } else if (type == GEOS_POLYGON) {
        add_sides_of_line(overlay, GEOSGetExteriorRing_r(geos, shape));
        for (int i = 0; i < GEOSGetNumInteriorRings_r(geos, shape); i++)
            add_sides_of_line(overlay, GEOSGetInteriorRingN_r(geos, shape, i));
    } else if (type != GEOS_POINT) {
        for (int i = 0; i < GEOSGetNumGeometries_r(geos, shape); i++)
            add_sides(overlay, GEOSGetGeometryN_r(geos, shape, i));
    }
}

// Lists the shapes' sides. The list lasts until the next call.
static SegmentList take_sides(Overlay *overlay, const Geometry *shapes, int count) {
    overlay->sides.count = 0;
    for (int i = 0; i < count; i++)
        add_sides(overlay, shapes[i]);
    return overlay->sides;
}

static void count_in_own_job(void *subject) {
    Overlay *overlay = subject;
    overlay->counted = crossings_count(overlay->counting, overlay->sides, overlay->crossings_left);
}

// Counts the crossings among the sides from the last take_sides. Returns UNKNOWN if that needs more than
// `steps`.
static int count_crossings(Overlay *overlay, int64_t steps) {
    Work *work = overlay->work, *counting = overlay->counting;
    counting->steps_left = steps = overlay->is_stored || steps < work->steps_left ? steps : work->steps_left;
    WorkOutcome outcome = work_run(counting, count_in_own_job, overlay);
    arena_release(&counting->arena);
    spend(overlay, steps - counting->steps_left);
    if (outcome != WORK_DONE && outcome != WORK_PAST_STEP_LIMIT)
        work_abort(work, outcome);
    return outcome == WORK_DONE ? overlay->counted : UNKNOWN;
}

static bool pay_for_crossings(Overlay *overlay, int count) {
    if (count > overlay->crossings_left && !overlay->is_stored) {
        overlay->fault = BAKE_TOO_MANY_CROSSINGS;
        return false;
    }
    overlay->crossings_left -= count < overlay->crossings_left ? count : overlay->crossings_left;
    spend(overlay, (int64_t)count * STEPS_PER_CROSSING);
    reserve(overlay, count, BYTES_PER_CROSSING);
    return true;
}

// Charges the job for noding the shapes. Returns false if they must not be given to GEOS.
static bool pay_for(Overlay *overlay, const Geometry *shapes, int count) {
    if (overlay->fault != BAKE_OK)
        return false;
    take_sides(overlay, shapes, count);
    return pay_for_crossings(overlay, count_crossings(overlay, INT64_MAX));
}

static bool replace(Overlay *overlay, Geometry *slot, Geometry result) {
    if (*slot)
        GEOSGeom_destroy_r(overlay->geos, *slot);
    *slot = result;
    return check(overlay, result);
}

static GEOSCoordSequence *sequence_of(const Overlay *overlay, const Vec2 *points, int count) {
    return GEOSCoordSeq_copyFromBuffer_r(overlay->geos, (const double *)points, (unsigned)count, 0, 0);
}

bool overlay_add_polygon(Overlay *overlay, const Vec2 *ring, int count) {
    GEOSContextHandle_t geos = overlay->geos;
    Geometry *polygon = slot_in(overlay, &overlay->polygons);
    GEOSCoordSequence *sequence = sequence_of(overlay, ring, count);
    Geometry shell = sequence ? GEOSGeom_createLinearRing_r(geos, sequence) : NULL;
    if (!replace(overlay, polygon, shell ? GEOSGeom_createPolygon_r(geos, shell, NULL, 0) : NULL) ||
        !pay_for(overlay, polygon, 1) ||
        !replace(overlay, polygon, GEOSMakeValidWithParams_r(geos, *polygon, overlay->repair)))
        return false;
    if (GEOSisEmpty_r(geos, *polygon) == 0)
        return true;
    GEOSGeom_destroy_r(geos, overlay->polygons.items[--overlay->polygons.count]);
    return false;
}

// Moves the list's geometries into a new collection.
static Geometry collect(const Overlay *overlay, GeometryList *list, int type) {
    unsigned count = (unsigned)list->count;
    list->count = 0;
    return GEOSGeom_createCollection_r(overlay->geos, type, list->items, count);
}

// Replaces the list's geometries with their union.
static bool merge_at_once(Overlay *overlay, GeometryList *list) {
    RESERVE(overlay->work, list, 1);
    Geometry all = collect(overlay, list, GEOS_GEOMETRYCOLLECTION), *slot = slot_in(overlay, list);
    return replace(overlay, slot, all) && replace(overlay, slot, GEOSUnaryUnionPrec_r(overlay->geos, all, 1));
}

// Keeps only the shape's polygons. Rounding may flatten a sliver into a line, which the next union would
// refuse.
static bool keep_polygons(Overlay *overlay, Geometry *shape) {
    GEOSContextHandle_t geos = overlay->geos;
    int type = GEOSGeomTypeId_r(geos, *shape);
    if (type == GEOS_POLYGON || type == GEOS_MULTIPOLYGON)
        return true;
    for (int i = 0; i < GEOSGetNumGeometries_r(geos, *shape); i++) {
        const GEOSGeometry *part = GEOSGetGeometryN_r(geos, *shape, i);
        Geometry *copy =
            GEOSGeomTypeId_r(geos, part) == GEOS_POLYGON ? slot_in(overlay, &overlay->copies) : NULL;
        if (copy && !replace(overlay, copy, GEOSGeom_clone_r(geos, part)))
            return false;
    }
    return replace(overlay, shape, collect(overlay, &overlay->copies, GEOS_MULTIPOLYGON));
}

// A cascaded union of the polygons at those indices. The result replaces the first of them.
static bool merge_by_halves(Overlay *overlay, const int *indices, int count) {
    if (count == 1)
        return true;
    int half = count / 2;
    if (!merge_by_halves(overlay, indices, half) || !merge_by_halves(overlay, indices + half, count - half))
        return false;
    Geometry *first = &overlay->polygons.items[indices[0]], *second = &overlay->polygons.items[indices[half]];
    if (!pay_for(overlay, (Geometry[]){*first, *second}, 2) ||
        !replace(overlay, first, GEOSUnionPrec_r(overlay->geos, *first, *second, 1)))
        return false;
    GEOSGeom_destroy_r(overlay->geos, *second);
    *second = NULL;
    return keep_polygons(overlay, first);
}

static Box *boxes_of_polygons(Overlay *overlay) {
    const GeometryList *polygons = &overlay->polygons;
    Box *boxes = NEW(overlay->work, Box, polygons->count);
    for (int i = 0; i < polygons->count; i++) {
        SegmentList sides = take_sides(overlay, &polygons->items[i], 1);
        boxes[i] = EMPTY_BOX;
        for (int side = 0; side < sides.count; side++)
            boxes[i] = box_with(boxes[i], sides.items[side].from);
    }
    return boxes;
}

// The polygons' indices, ordered so that nearby polygons are adjacent.
static const int *spatial_order(Overlay *overlay) {
    Work *work = overlay->work;
    return box_tree_build(work, &work->arena, boxes_of_polygons(overlay), overlay->polygons.count).items;
}

// Merges each cluster of overlapping polygons separately, leaving its union in the place of its first member.
// One union of everything would process each polygon again at every level, even a polygon that touches no
// other.
static bool merge_by_clusters(Overlay *overlay) {
    GeometryList *polygons = &overlay->polygons, *members = &overlay->copies;
    Clusters clusters = {0};
    if (polygons->count > FEW_POLYGONS)
        clusters = clusters_of(overlay->work, boxes_of_polygons(overlay), polygons->count);
    if (clusters.ends.count == 0)
        return merge_at_once(overlay, polygons);
    const int *indices = clusters.items.items;
    for (int i = 0, start = 0; i < clusters.ends.count; start = clusters.ends.items[i++]) {
        if (clusters.ends.items[i] - start == 1)
            continue;
        for (int member = start; member < clusters.ends.items[i]; member++) {
            PUSH(overlay->work, members, polygons->items[indices[member]]);
            polygons->items[indices[member]] = NULL;
        }
        if (!merge_at_once(overlay, members))
            return false;
        polygons->items[indices[start]] = members->items[--members->count];
    }
    return true;
}

// In a pile of polygons, most crossings are hidden inside a union before GEOS reaches them, and cost nothing.
// So where there are many crossings, the polygons are merged in pairs, and only each pair's crossings are
// paid for. Afterward the list holds polygons that do not overlap, and NULLs.
static bool merge_polygons(Overlay *overlay) {
    GeometryList *polygons = &overlay->polygons;
    int sides = take_sides(overlay, polygons->items, polygons->count).count;
    int crossings =
        polygons->count == 1
            ? 0
            : count_crossings(overlay, FIRST_COUNT_STEPS + (int64_t)FIRST_COUNT_STEPS_PER_SIDE * sides);
    bool is_past_limit = crossings > overlay->crossings_left;
    if (crossings != UNKNOWN && crossings <= sides + FEW_CROSSINGS && !is_past_limit)
        return pay_for_crossings(overlay, crossings) && merge_by_clusters(overlay);
    // Most of the limit is withheld, so that a map that is no pile after all fails long before that much work
    // is done.
    int spare = overlay->crossings_left - MAX_CROSSINGS_OF_A_PILE - sides;
    int withheld = is_past_limit && spare > 0 ? spare : 0;
    const int *indices = spatial_order(overlay);
    overlay->crossings_left -= withheld;
    bool is_merged = merge_by_halves(overlay, indices, polygons->count);
    overlay->crossings_left += withheld;
    return is_merged;
}

SegmentList overlay_merge_polygons(Overlay *overlay) {
    if (overlay->fault != BAKE_OK || overlay->polygons.count == 0 || !merge_polygons(overlay))
        return (SegmentList){0};
    int first = overlay->lines.count;
    for (int i = 0; i < overlay->polygons.count; i++) {
        Geometry merged = overlay->polygons.items[i],
                 *outline = merged ? slot_in(overlay, &overlay->lines) : NULL;
        if (merged && !replace(overlay, outline, GEOSBoundary_r(overlay->geos, merged)))
            return (SegmentList){0};
    }
    destroy_all(overlay, &overlay->polygons);
    SegmentList sides = take_sides(overlay, overlay->lines.items + first, overlay->lines.count - first);
    Work *work = overlay->work;
    return (SegmentList){COPY_TO(work, &work->arena, sides.items, sides.count), sides.count, sides.count};
}

void overlay_add_line(Overlay *overlay, Segment line) {
    reserve(overlay, 1, BYTES_PER_LINE);
    Geometry *slot = slot_in(overlay, &overlay->lines);
    GEOSCoordSequence *ends = sequence_of(overlay, (Vec2[]){line.from, line.to}, 2);
    replace(overlay, slot, ends ? GEOSGeom_createLineString_r(overlay->geos, ends) : NULL);
}

int overlay_split_lines(Overlay *overlay) {
    GeometryList *lines = &overlay->lines;
    bool is_split =
        lines->count > 0 && pay_for(overlay, lines->items, lines->count) && merge_at_once(overlay, lines);
    return is_split ? GEOSGetNumGeometries_r(overlay->geos, *lines->items) : 0;
}

SegmentList overlay_run(Overlay *overlay, int index) {
    Geometry run = (Geometry)GEOSGetGeometryN_r(overlay->geos, *overlay->lines.items, index);
    return take_sides(overlay, &run, 1);
}
