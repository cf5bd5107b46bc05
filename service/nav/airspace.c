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

static FloorsAround heights_around(Work *work, const Map *map, const Mesh *mesh, const TriangleGrid *grid,
                                   Point point) {
    FloorsAround around = {-INFINITY, INFINITY};
    BoxScan scan;
    triangle_grid_scan(&scan, work, grid, point.at);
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

FloorsAround airspace_floors_around(Work *work, const Map *map, Point point) {
    const Floors *floors = &map->floors;
    return floors->detail.heights ? heights_around(work, map, &floors->detail, &floors->detail_grid, point)
                                  : heights_around(work, map, &map->mesh, &floors->grid, point);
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

bool airspace_is_barred(Work *work, const Map *map, const QueryFilter *filter, Point from, Point to,
                        double margin) {
    const Mesh *mesh = &map->mesh;
    Vec2 direction = vec2_direction(from.at, to.at);
    double length = max_of(vec2_distance(from.at, to.at), TOLERANCE), slack = map->floors.tolerance;
    margin = max_of(margin, slack);
    HalfPlane sides[] = {half_plane_grown((HalfPlane){from.at, direction}, -slack),
                         half_plane_grown((HalfPlane){to.at, vec2_scale(direction, -1)}, -slack),
                         half_plane_grown(half_plane_left_of(from.at, to.at), margin),
                         half_plane_grown(half_plane_left_of(to.at, from.at), margin)};
    BoxScan scan;
    box_scan_begin(&scan, work, &map->floors.grid.tree, (Segment){from.at, to.at}, margin);
    for (int triangle; (triangle = box_scan_next(&scan)) != NONE;) {
        if (mesh_passable(mesh, triangle, PASS_WALK) && !affects(map_area(map, triangle), filter))
            continue;
        Convex part = {.count = 3};
        for (int i = 0; i < 3; i++)
            part.points[i] = lattice_position(edge_start(mesh, 3 * triangle + i));
        for (int i = 0; i < COUNT_OF(sides); i++, work_spend(work, 1))
            convex_clip(&part, sides[i]);
        if (part.count == 0)
            continue;
        Vec2 at = convex_centre(&part);
        double share = vec2_dot(direction, vec2_sub(at, from.at)) / length, step = map->floors.max_step;
        Point over = {at, from.height + share * (to.height - from.height) + step};
        if (fabs(airspace_floors_around(work, map, over).below -
                 slope_height_within(mesh_slope(mesh, triangle), at)) <= step)
            return true;
    }
    return false;
}
