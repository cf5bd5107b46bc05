// GEOS gets coordinates as whole multiples of `step`, counted from the shapes' own corner, and snaps
// crossings to the same grid. So its results are lattice points, and are as precise far from the origin as
// near it.
#include "service/nav/bake/shapes.h"

#include "service/nav/bake/overlay.h"

// Beyond this many steps across, a double has too few digits left to place a crossing within one step.
#define MAX_STEPS_ACROSS 1e12

// A union of polygons, kept as its outline.
typedef struct {
    SegmentList sides;
    BoxTree tree;
} MergedShape;

// The union of consecutive equal areas, which need no borders between them.
typedef struct {
    MergedShape merged;
    int last; // an index of the layout's areas
} AreaRun;

struct Shapes {
    Work *work;
    Overlay *overlay;
    Lattice corner;
    int64_t step;
    bool has_bounds;
    MergedShape surfaces[SURFACE_WALL + 1]; // by Surface; SURFACE_FLOOR's entry is the bounds
    MergedShape *doors;
    BoxTree door_tree;
    IntList doors_found;
    AreaRun *areas;
    BoxTree area_tree; // in steps
};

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

static bool turns_back(Vec2 from, Vec2 vertex, Vec2 to) {
    return lattice_side(fine_point(from), fine_point(vertex), fine_point(to)) == 0 &&
           vec2_dot(vec2_sub(vertex, from), vec2_sub(to, vertex)) <= 0;
}

// Removes zero-width spikes, on which GEOS's repair may fail. Returns the start of the remaining points.
static Vec2 *without_spikes(Vec2 *ring, int *count) {
    int kept = 0;
    for (int i = 0; i < *count; i++) {
        while (kept >= 2 && turns_back(ring[kept - 2], ring[kept - 1], ring[i]))
            kept--;
        ring[kept++] = ring[i];
    }
    for (; kept >= 3; kept--) {
        if (turns_back(ring[kept - 2], ring[kept - 1], ring[0]))
            continue;
        if (!turns_back(ring[kept - 1], ring[0], ring[1]))
            break;
        ring++;
    }
    *count = kept;
    return ring;
}

// `if_flat` is the fault to return if the polygon encloses nothing.
static BakeFault add_polygon(Shapes *shapes, const Polygon *polygon, BakeFault if_flat) {
    Vec2 *ring = NEW(shapes->work, Vec2, polygon->count + 1);
    int count = polygon->count;
    for (int i = 0; i < count; i++)
        ring[i] = to_steps(shapes, lattice_of(polygon->points[i]));
    ring = without_spikes(ring, &count);
    ring[count] = ring[0];
    bool is_added = count >= 3 && overlay_add_polygon(shapes->overlay, ring, count + 1);
    BakeFault fault = {.kind = overlay_fault(shapes->overlay)};
    return is_added || polygon->may_be_flat || fault.kind != BAKE_OK ? fault : if_flat;
}

static BakeFault merge_into(Shapes *shapes, MergedShape *merged) {
    merged->sides = overlay_merge_polygons(shapes->overlay);
    merged->tree = sides_tree(shapes->work, merged->sides);
    return (BakeFault){.kind = overlay_fault(shapes->overlay)};
}

static BakeFault merge_surface(Shapes *shapes, const Layout *layout, Surface surface) {
    BakeFault fault = {.kind = BAKE_OK};
    bool has_any = surface == SURFACE_FLOOR && shapes->has_bounds;
    if (has_any)
        fault = add_polygon(shapes, &layout->bounds, (BakeFault){.kind = BAKE_FLAT_BOUNDS});
    for (int i = 0; i < layout->obstacle_count && fault.kind == BAKE_OK; i++) {
        if (layout->obstacles[i].surface == surface) {
            has_any = true;
            fault = add_polygon(shapes, &layout->obstacles[i], (BakeFault){BAKE_FLAT_OBSTACLE, .index = i});
        }
    }
    return has_any && fault.kind == BAKE_OK ? merge_into(shapes, &shapes->surfaces[surface]) : fault;
}

// Makes a MergedShape for each surface and for each door.
static BakeFault merge_all(Shapes *shapes, const Layout *layout) {
    BakeFault fault = {.kind = BAKE_OK};
    for (Surface surface = SURFACE_FLOOR; surface <= SURFACE_WALL && fault.kind == BAKE_OK; surface++)
        fault = merge_surface(shapes, layout, surface);
    shapes->doors = NEW(shapes->work, MergedShape, layout->door_count);
    for (int i = 0; i < layout->door_count && fault.kind == BAKE_OK; i++) {
        for (int part = 0; part <= layout->doors[i].more_count && fault.kind == BAKE_OK; part++)
            fault = add_polygon(shapes, door_part(&layout->doors[i], part),
                                (BakeFault){BAKE_FLAT_DOOR, .index = i});
        if (fault.kind == BAKE_OK)
            fault = merge_into(shapes, &shapes->doors[i]);
    }
    return fault;
}

static BakeFault merge_areas(Shapes *shapes, const Layout *layout, const int *first_equal) {
    Work *work = shapes->work;
    Box *boxes = NEW(work, Box, layout->area_count);
    shapes->areas = NEW(work, AreaRun, layout->area_count);
    int count = 0;
    for (int i = 0, number = layout->grid.legend_count; i < layout->area_count; i++, number++) {
        BakeFault fault =
            add_polygon(shapes, &layout->areas[i].shape, (BakeFault){BAKE_FLAT_AREA, .index = i});
        AreaRun run = {.last = i};
        if (fault.kind == BAKE_OK &&
            (i + 1 == layout->area_count || first_equal[number + 1] != first_equal[number]))
            fault = merge_into(shapes, &run.merged);
        if (fault.kind != BAKE_OK)
            return fault;
        if (run.merged.sides.count == 0)
            continue;
        boxes[count] = run.merged.tree.nodes->box;
        shapes->areas[count++] = run;
    }
    shapes->area_tree = box_tree_build(work, &work->arena, boxes, count);
    return (BakeFault){.kind = BAKE_OK};
}

// A generous bound on how far rounding may have moved a line.
static double slack_of(const Shapes *shapes) {
    return TOLERANCE + 4 * (double)shapes->step / LATTICE_PER_UNIT;
}

// An area may cover most of a grid, so this tests the area's sides instead of its box.
static bool meets_an_area(const Shapes *shapes, Segment steps) {
    double slack = slack_of(shapes) * LATTICE_PER_UNIT / (double)shapes->step;
    BoxScan runs, sides;
    box_scan_begin(&runs, shapes->work, &shapes->area_tree, steps, slack);
    for (int run; (run = box_scan_next(&runs)) != NONE;) {
        const MergedShape *merged = &shapes->areas[run].merged;
        box_scan_begin(&sides, shapes->work, &merged->tree, steps, slack);
        for (int side; (side = box_scan_next(&sides)) != NONE;)
            if (segments_within(merged->sides.items[side], steps, slack))
                return true;
    }
    return false;
}

// Moves to the overlay those lines of a tile grid that a polygon may cross. The rest need no splitting, and a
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
        Segment steps = {to_steps(shapes, from), to_steps(shapes, to)};
        if (box_scan_next(&scan) == NONE && !meets_an_area(shapes, steps))
            outline->lines.items[kept++] = line;
        else
            overlay_add_line(shapes->overlay, steps);
    }
    outline->lines.count = kept;
}

static void add_run(const Shapes *shapes, SegmentList run, Outline *outline) {
    for (int i = 0; i < run.count; i++) {
        if (i == 0)
            PUSH(shapes->work, &outline->points, from_steps(shapes, run.items[i].from));
        int point = outline->points.count;
        PUSH(shapes->work, &outline->points, from_steps(shapes, run.items[i].to));
        PUSH(shapes->work, &outline->lines, (OutlineLine){point - 1, point});
    }
}

Shapes *shapes_outline(Work *work, const Layout *layout, const int *first_equal, Outline *outline,
                       BakeFault *fault) {
    int count = 0, point_count = layout->bounds.count;
    Box extent = polygon_box(&layout->bounds),
        *boxes = NEW(work, Box, layout->door_count + layout->obstacle_count);
    for (const LayoutDoor *door = layout->doors; count < layout->door_count; door++) {
        boxes[count++] = door_box(door);
        for (int part = 0; part <= door->more_count; part++)
            point_count += door_part(door, part)->count;
    }
    for (int i = 0; i < layout->obstacle_count; i++) {
        boxes[count++] = polygon_box(&layout->obstacles[i]);
        point_count += layout->obstacles[i].count;
    }
    for (int i = 0; i < count; i++)
        extent = box_union(extent, boxes[i]);
    for (int i = 0; i < layout->area_count; i++) {
        extent = box_union(extent, polygon_box(&layout->areas[i].shape));
        point_count += layout->areas[i].shape.count;
    }
    for (int i = 0; i < outline->points.count; i++)
        extent = box_with(extent, lattice_position(outline->points.items[i]));
    Shapes *shapes = NEW(work, Shapes, 1);
    *shapes = (Shapes){work, overlay_new(work, point_count, layout->is_stored),
                       .has_bounds = layout->bounds.count > 0};
    choose_step(shapes, extent);

    *fault = merge_all(shapes, layout);
    if (fault->kind != BAKE_OK)
        return NULL;
    *fault = merge_areas(shapes, layout, first_equal);
    if (fault->kind != BAKE_OK)
        return NULL;
    shapes->door_tree = box_tree_build(work, &work->arena, boxes, layout->door_count);
    BoxTree polygons = box_tree_build(work, &work->arena, boxes, count);
    take_lines_near(shapes, &polygons, outline);
    for (int i = 0, runs = overlay_split_lines(shapes->overlay); i < runs; i++)
        add_run(shapes, overlay_run(shapes->overlay, i), outline);
    fault->kind = overlay_fault(shapes->overlay);
    return fault->kind == BAKE_OK ? shapes : NULL;
}

// The even-odd rule, with a ray along x. A point on the outline is inside.
static bool contains(const Shapes *shapes, const MergedShape *merged, Vec2 steps) {
    // This also keeps a faraway point from overflowing fine_point.
    if (merged->sides.count == 0 || !boxes_overlap(merged->tree.nodes->box, (Box){steps, steps}))
        return false;
    bool is_inside = false;
    BoxScan scan;
    box_scan_begin_in(&scan, shapes->work, &merged->tree, (Box){steps, {DBL_MAX, steps.y}});
    for (int found; (found = box_scan_next(&scan)) != NONE;) {
        Segment side = merged->sides.items[found];
        int turn = lattice_side(fine_point(side.from), fine_point(side.to), fine_point(steps));
        if (turn == 0 && boxes_overlap(box_around(side), (Box){steps, steps}))
            return true;
        bool ends_above = side.to.y > steps.y;
        is_inside ^= ends_above != (side.from.y > steps.y) && ends_above == (turn > 0);
    }
    return is_inside;
}

Surface shapes_surface_at(const Shapes *shapes, Vec2 point) {
    Vec2 steps = to_steps(shapes, lattice_of(point));
    if (shapes->has_bounds && !contains(shapes, &shapes->surfaces[SURFACE_FLOOR], steps))
        return SURFACE_WALL;
    for (Surface surface = SURFACE_WALL; surface > SURFACE_FLOOR; surface--)
        if (contains(shapes, &shapes->surfaces[surface], steps))
            return surface;
    return SURFACE_FLOOR;
}

int shapes_area_at(const Shapes *shapes, Vec2 point) {
    Vec2 steps = to_steps(shapes, lattice_of(point));
    int last = NONE;
    BoxScan scan;
    box_scan_begin_in(&scan, shapes->work, &shapes->area_tree, (Box){steps, steps});
    for (int found; (found = box_scan_next(&scan)) != NONE;) {
        const AreaRun *run = &shapes->areas[found];
        if (run->last > last && contains(shapes, &run->merged, steps))
            last = run->last;
    }
    return last;
}

const IntList *shapes_doors_at(Shapes *shapes, Vec2 point) {
    shapes->doors_found.count = 0;
    BoxScan scan;
    box_scan_begin(&scan, shapes->work, &shapes->door_tree, (Segment){point, point}, slack_of(shapes));
    for (int door; (door = box_scan_next(&scan)) != NONE;)
        if (contains(shapes, &shapes->doors[door], to_steps(shapes, lattice_of(point))))
            PUSH(shapes->work, &shapes->doors_found, door);
    return &shapes->doors_found;
}
