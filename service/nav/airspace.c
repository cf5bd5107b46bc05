#include "service/nav/airspace.h"

#include "service/base/convex.h"
#include "service/nav/floors.h"
#include "service/nav/level/headroom.h"

// As a share of a step. On a raw level, a body that is deeper in a floor is flying under it.
#define SUNK_SHARE 0.25

// A body that follows the floor's edge may round to just outside it.
static bool covers(const Mesh *mesh, int triangle, Vec2 at) {
    if (mesh_contains(mesh, triangle, lattice_of(at)))
        return true;
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        if (segment_distance_sq(edge_segment(mesh, edge), at) <= TOLERANCE * TOLERANCE)
            return true;
    return false;
}

FloorsAround airspace_floors_around(Work *work, const Map *map, Point point) {
    const Mesh *mesh = airspace_finest_mesh(map);
    FloorsAround around = {-INFINITY, INFINITY};
    BoxScan scan;
    triangle_grid_scan(&scan, work, airspace_finest_grid(map), point.at);
    for (int triangle; (triangle = box_scan_next(&scan)) != NONE;) {
        if (!covers(mesh, triangle, point.at))
            continue;
        double height = slope_height_within(mesh_slope(mesh, triangle), point.at);
        if (height <= point.height + map->floors.tolerance)
            around.below = max_of(around.below, height);
        else
            around.above = min_of(around.above, height);
    }
    return around;
}

// Whether nothing on a raw level is between the point and a body that stands on the floor at that height.
static bool is_open_to_floor(Work *work, const Map *map, Point point, double floor) {
    if (!map->collision)
        return true;
    double step = headroom_step(collision_settings(map->collision));
    return (point.height >= floor - SUNK_SHARE * step && point.height <= floor + step) ||
           collision_line_is_open(work, map->collision, point, (Point){point.at, floor + step});
}

Spot airspace_floor_under(Work *work, const Map *map, Point point) {
    FloorsAround around = airspace_floors_around(work, map, point);
    bool is_sunk = around.above - point.height <= map->floors.max_step &&
                   floors_gap(around.above, point.height) < floors_gap(around.below, point.height) &&
                   is_open_to_floor(work, map, point, around.above);
    return is_sunk || (around.below > -INFINITY && is_open_to_floor(work, map, point, around.below))
               ? floors_locate(work, map, (Point){point.at, is_sunk ? around.above : around.below}, 0)
               : (Spot){point.at, lattice_of(point.at), mesh_void(&map->mesh), point.height};
}

static bool affects(const Area *area, const QueryFilter *filter) {
    return area && (filter_forbids(filter, area->kind) || filter_area_cost(filter, area) != 1 ||
                    filter_area_speed(filter, area) != 1);
}

// A scan of the triangles that may be within a margin of a line, seen from above.
typedef struct {
    const Mesh *mesh;
    Point from, to;
    HalfPlane sides[4];
    BoxScan triangles;
} StripScan;

static void strip_scan_begin(StripScan *scan, Work *work, const Mesh *mesh, const TriangleGrid *grid,
                             Point from, Point to, double margin) {
    Vec2 direction = vec2_direction(from.at, to.at), left = vec2_left(direction);
    *scan = (StripScan){mesh, from, to,
                        .sides = {half_plane_grown((HalfPlane){from.at, direction}, TOLERANCE),
                                  half_plane_grown((HalfPlane){to.at, vec2_scale(direction, -1)}, TOLERANCE),
                                  half_plane_grown((HalfPlane){from.at, left}, margin),
                                  half_plane_grown((HalfPlane){from.at, vec2_scale(left, -1)}, margin)}};
    box_scan_begin(&scan->triangles, work, &grid->tree, (Segment){from.at, to.at}, margin);
}

static Convex strip_part_of(const StripScan *scan, int triangle) {
    Convex part = {.count = 3};
    for (int i = 0; i < 3; i++)
        part.points[i] = lattice_position(edge_start(scan->mesh, 3 * triangle + i));
    for (int i = 0; i < COUNT_OF(scan->sides); i++, work_spend(scan->triangles.work, 1))
        convex_clip(&part, scan->sides[i]);
    return part;
}

static double strip_height_at(const StripScan *scan, Vec2 at) {
    Vec2 run = vec2_sub(scan->to.at, scan->from.at);
    double share = vec2_dot(run, vec2_sub(at, scan->from.at)) / (vec2_dot(run, run) + DBL_MIN);
    return scan->from.height + clamp(share, 0, 1) * (scan->to.height - scan->from.height);
}

bool airspace_has_floor_over(Work *work, const Map *map, Point from, Point to, double room, double ceiling) {
    const Floors *floors = &map->floors;
    StripScan scan;
    strip_scan_begin(&scan, work, airspace_finest_mesh(map), airspace_finest_grid(map), from, to, TOLERANCE);
    for (int triangle; (triangle = box_scan_next(&scan.triangles)) != NONE;) {
        Convex part = strip_part_of(&scan, triangle);
        bool is_over = false, is_low = false;
        for (int i = 0; i < part.count; i++) {
            double floor = slope_height_within(mesh_slope(scan.mesh, triangle), part.points[i]);
            double line = strip_height_at(&scan, part.points[i]);
            is_over |= floor > line + floors->tolerance / 2;
            is_low |= floor < max_of(line + room, ceiling);
        }
        if (is_over && is_low)
            return true;
    }
    return false;
}

bool airspace_is_barred(Work *work, const Map *map, const QueryFilter *filter, Point from, Point to,
                        double margin) {
    const Mesh *mesh = &map->mesh;
    double step = map->floors.max_step, slack = map->floors.tolerance;
    // A line may start or end on an obstacle's outline.
    Vec2 inward = vec2_scale(vec2_direction(from.at, to.at), slack);
    from.at = vec2_add(from.at, inward);
    to.at = vec2_sub(to.at, inward);
    StripScan scan;
    strip_scan_begin(&scan, work, mesh, &map->floors.grid, from, to, max_of(margin, TOLERANCE));
    for (int triangle; (triangle = box_scan_next(&scan.triangles)) != NONE;) {
        if (mesh_passable(mesh, triangle, PASS_WALK) && !affects(map_area(map, triangle), filter))
            continue;
        Convex part = strip_part_of(&scan, triangle);
        if (part.count == 0)
            continue;
        Vec2 at = convex_centre(&part);
        double below =
            airspace_floors_around(work, map, (Point){at, strip_height_at(&scan, at) + step}).below;
        if (fabs(below - slope_height_within(mesh_slope(mesh, triangle), at)) <= step)
            return true;
    }
    return false;
}
