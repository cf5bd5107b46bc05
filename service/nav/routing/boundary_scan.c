#include "service/nav/routing/boundary_scan.h"

#include "service/base/angle.h"
#include "service/nav/corners.h"
#include "service/nav/floors.h"
#include "service/nav/locate.h"
#include "service/nav/walls.h"

#include <stdlib.h>

enum { STEPS_PER_LEAD = 32, ARC_SAMPLES = 4 };

static void add_lead(BoundaryScan *scan, double distance, BoundaryLead lead) {
    Work *work = scan->work;
    work_spend(work, STEPS_PER_LEAD);
    heap_push(work, &scan->queue, distance, scan->leads.count);
    PUSH(work, &scan->leads, lead);
}

static bool may_matter(const BoundaryScan *scan, int node) {
    const Map *map = scan->map;
    return (scan->island == NONE ||
            wall_filter_may_match(map->islands[scan->island], &map->wall_tree, map->island_bits, node)) &&
           boxes_overlap(box_grown(map->wall_tree.nodes[node].box, scan->radius + TOLERANCE), scan->within);
}

static void add_walls(BoundaryScan *scan, int node) {
    const Map *map = scan->map;
    if (!may_matter(scan, node))
        return;
    Box box = map->wall_tree.nodes[node].box;
    Point nearest = {box_nearest(box, scan->origin.at), scan->origin.height};
    if (map_is_navmesh(map))
        nearest.height = clamp(nearest.height, map->floors.lowest, map->floors.highest);
    double distance = point_distance(nearest, scan->origin);
    add_lead(scan, distance - scan->radius, (BoundaryLead){.kind = LEAD_WALLS, .index = node});
}

static void add_stretch(BoundaryScan *scan, int wall, Segment line) {
    double distance = vec2_distance(segment_nearest(line, scan->origin.at), scan->origin.at);
    add_lead(scan, distance, (BoundaryLead){LEAD_STRETCH, wall, line});
}

static void add_nearest_point(BoundaryScan *scan, int wall, Segment line) {
    const Map *map = scan->map;
    Point point = {segment_nearest(line, scan->origin.at), scan->origin.height};
    if (map_is_navmesh(map))
        point.height = floors_spot_at_wall(scan->work, map, &map->walls[wall], point.at).height;
    add_lead(scan, point_distance(point, scan->origin),
             (BoundaryLead){LEAD_POINT, wall, {point.at, point.at}});
}

void boundary_scan_begin(BoundaryScan *scan, Point origin, double radius, int island) {
    scan->origin = origin;
    scan->radius = radius;
    scan->island = island;
    scan->within = ENDLESS_BOX;
    scan->leads.count = scan->queue.count = 0;
    if (scan->map->wall_count > 0)
        add_walls(scan, 0);
}

static void add_boundary_of_wall(BoundaryScan *scan, int index) {
    const Map *map = scan->map;
    const Wall *wall = &map->walls[index];
    if (!wall_stands(map, wall) || (scan->island != NONE && map_island(map, wall->edge / 3) != scan->island))
        return;
    if (scan->radius == 0) {
        add_nearest_point(scan, index, wall->line);
        return;
    }
    Vec2 shift = vec2_scale(wall_normal(wall->line), scan->radius);
    add_stretch(scan, index, (Segment){vec2_add(wall->line.from, shift), vec2_add(wall->line.to, shift)});
    if (is_corner_at(map, edge_next(wall->edge)))
        add_lead(scan, fabs(vec2_distance(wall->line.to, scan->origin.at) - scan->radius),
                 (BoundaryLead){.kind = LEAD_ARC, .index = index});
}

static void add_arc_point(BoundaryScan *scan, int wall, const Corner *corner, Vec2 normal) {
    Vec2 point = vec2_along(corner->spot.position, normal, scan->radius);
    if (corner_faces(corner, normal, 0))
        add_lead(scan, vec2_distance(point, scan->origin.at),
                 (BoundaryLead){LEAD_ARC_POINT, wall, {point, point}});
}

// Adds the two points of the circle that lie `ahead` of the corner along the unit vector.
static void add_arc_crossings(BoundaryScan *scan, int wall, const Corner *corner, Vec2 direction,
                              double ahead) {
    double cosine = ahead / scan->radius;
    for (int side = -1; side <= 1 && fabs(cosine) <= 1; side += 2)
        add_arc_point(scan, wall, corner,
                      vec2_along(vec2_scale(direction, cosine), vec2_left(direction),
                                 side * sqrt(1 - cosine * cosine)));
}

// Whether a wall is well within the radius of the point, so that the body fits nowhere within `reach` of it.
static bool is_cramped_within(const BoundaryScan *scan, Vec2 point, double reach) {
    return !walls_are_clear(scan->work, scan->map, (Segment){point, point}, scan->radius - reach - TOLERANCE);
}

// A quick test for a body that is far too wide, which would otherwise meet every wall near the arc.
static bool is_arc_cramped(const BoundaryScan *scan, const Corner *corner) {
    double step = corner->turn / ARC_SAMPLES;
    for (int i = 0; i < ARC_SAMPLES; i++)
        if (!is_cramped_within(scan,
                               vec2_along(corner->spot.position,
                                          angle_rotate(corner->normal_after, (i + 0.5) * step), scan->radius),
                               scan->radius * step / 2 / DEGREES_PER_RADIAN))
            return false;
    return true;
}

// A piece of the arc is nearest to the origin either where it faces the origin, or where another wall's
// boundary cuts it. The arc's own ends belong to the stretches beside it.
static void open_arc(BoundaryScan *scan, int index) {
    Corner scratch;
    const Corner *corner = corner_after_wall(scan->map, &scan->map->walls[index], &scratch);
    if (corner->clearance < 2 * scan->radius && is_arc_cramped(scan, corner))
        return;
    Vec2 centre = corner->spot.position;
    add_arc_point(scan, index, corner,
                  vec2_unit_or(vec2_sub(scan->origin.at, centre), corner->normal_before));
    WallScan walls;
    wall_scan_begin_at(&walls, scan->work, scan->map, centre, 2 * scan->radius);
    for (const Wall *wall; (wall = wall_scan_next(&walls)); work_spend(scan->work, 8)) {
        Vec2 normal = wall_normal(wall->line), to_end = vec2_sub(wall->line.to, centre);
        if (vec2_equal(wall->line.to, centre))
            continue;
        if (!vec2_equal(wall->line.from, centre))
            add_arc_crossings(scan, index, corner, normal, vec2_dot(normal, to_end) + scan->radius);
        add_arc_crossings(scan, index, corner, vec2_unit_or(to_end, normal), vec2_length(to_end) / 2);
    }
}

static void open_walls(BoundaryScan *scan, int index) {
    const BoxTree *tree = &scan->map->wall_tree;
    const BoxNode *node = &tree->nodes[index];
    if (!may_matter(scan, index))
        return;
    if (node->second) {
        add_walls(scan, index + 1);
        add_walls(scan, node->second);
        return;
    }
    for (int i = node->first; i < node->first + node->count; i++)
        add_boundary_of_wall(scan, tree->items[i]);
}

static int compare_spans(const void *a, const void *b) {
    return compare_numbers(((const Span *)a)->enter, ((const Span *)b)->enter);
}

// Cuts out what other walls are too near to, and adds the nearest point of each part that is left.
static void open_stretch(BoundaryScan *scan, BoundaryLead stretch) {
    Work *work = scan->work;
    Vec2 start = stretch.line.from, direction = vec2_unit_or(vec2_sub(stretch.line.to, start), (Vec2){1, 0});
    double length = vec2_distance(start, stretch.line.to);
    if (is_cramped_within(scan, vec2_along(start, direction, length / 2), length / 2))
        return;
    scan->blocked.count = 0;
    WallScan walls;
    wall_scan_begin(&walls, work, scan->map, stretch.line, scan->radius - TOLERANCE);
    for (const Wall *wall; (wall = wall_scan_next(&walls)); work_spend(work, 8)) {
        Span span = line_near_segment(start, direction, wall->line, scan->radius);
        if (span.enter < -TOLERANCE && span.leave > length + TOLERANCE)
            return;
        PUSH(work, &scan->blocked, span);
    }
    PUSH(work, &scan->blocked, (Span){length, INFINITY});
    qsort(scan->blocked.items, (size_t)scan->blocked.count, sizeof(Span), compare_spans);
    double free_from = 0;
    for (int i = 0; i < scan->blocked.count && free_from < INFINITY; i++) {
        Span span = scan->blocked.items[i];
        if (free_from <= span.enter + TOLERANCE / 2)
            add_nearest_point(
                scan, stretch.index,
                (Segment){vec2_along(start, direction, free_from), vec2_along(start, direction, span.enter)});
        free_from = max_of(free_from, span.leave);
    }
}

// A point of a slanting wall may round to just inside it: step out until it is on the floor.
static bool place(const BoundaryScan *scan, BoundaryLead point, Spot *spot) {
    const Map *map = scan->map;
    const Wall *wall = &map->walls[point.index];
    int triangle = wall->edge / 3;
    if (map_is_navmesh(map)) {
        *spot = floors_spot_at_wall(scan->work, map, wall, point.line.from);
        return true;
    }
    if (scan->radius == 0 && vec2_equal(point.line.from, wall->line.from)) {
        *spot = (Spot){wall->line.from, edge_start(&map->mesh, wall->edge), triangle, scan->origin.height};
        return true;
    }
    if (scan->radius == 0 && vec2_equal(point.line.from, wall->line.to)) {
        *spot = (Spot){wall->line.to, edge_end(&map->mesh, wall->edge), triangle, scan->origin.height};
        return true;
    }
    for (int nudges = 0; nudges < 8; nudges++) {
        Vec2 nudged = vec2_along(point.line.from, wall_normal(wall->line), nudges / LATTICE_PER_UNIT);
        *spot = map_locate(scan->work, map, (Point){nudged, scan->origin.height});
        if (map_island(map, spot->triangle) == map_island(map, triangle))
            return true;
    }
    return false;
}

bool boundary_scan_next(BoundaryScan *scan, double limit, Spot *found) {
    while (scan->queue.count > 0 && scan->queue.items[0].key <= limit) {
        BoundaryLead lead = scan->leads.items[heap_pop(&scan->queue).item];
        if (lead.kind == LEAD_WALLS)
            open_walls(scan, lead.index);
        else if (lead.kind == LEAD_STRETCH)
            open_stretch(scan, lead);
        else if (lead.kind == LEAD_ARC)
            open_arc(scan, lead.index);
        else if ((lead.kind == LEAD_POINT ||
                  walls_are_clear(scan->work, scan->map, lead.line, scan->radius)) &&
                 place(scan, lead, found))
            return true;
    }
    return false;
}
