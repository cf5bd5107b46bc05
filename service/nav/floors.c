#include "service/nav/floors.h"

#include "service/nav/corners.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"

// This share of a body's height above an edge does not count toward its distance from that edge.
#define LIFT_DISCOUNT 0.75

enum { MAX_NUDGES = 8, MAX_PACES = 64 };

void floors_build_grids(Work *work, Arena *arena, const Mesh *mesh, Floors *floors) {
    floors->grid = triangle_grid_build(work, arena, mesh);
    if (floors->detail.heights)
        floors->detail_grid = triangle_grid_build(work, arena, &floors->detail);
    const Mesh *finest = floors->detail.heights ? &floors->detail : mesh;
    floors->lowest = floors->highest = finest->heights[0];
    for (int edge = 0; edge < 3 * finest->triangle_count; edge++) {
        floors->lowest = min_of(floors->lowest, finest->heights[edge]);
        floors->highest = max_of(floors->highest, finest->heights[edge]);
    }
}

// The stored mesh serves as the detail mesh, so that carving changes no height.
void floors_derive(Work *work, Arena *arena, const Mesh *mesh, const Mesh *stored, Floors *floors) {
    if (!floors->detail.heights) {
        floors->detail = *stored;
        floors->detail_grid = floors->grid;
    }
    IntList carved = {0};
    for (int triangle = 0; triangle < mesh_void(mesh); triangle++)
        if (triangle >= mesh_void(stored) || !mesh_has_same_triangle(mesh, stored, triangle))
            PUSH(work, &carved, triangle);
    floors->carved_grid = triangle_grid_build_for(work, arena, mesh, &carved);
}

static bool is_at_edge_of(const Mesh *mesh, int triangle, Vec2 at) {
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        if (mesh->twin[edge] == NONE &&
            segments_within(edge_segment(mesh, edge), (Segment){at, at}, TOLERANCE))
            return true;
    return false;
}

// The floor's plane at a point, from the detail mesh if there is one. Simplification may have moved a wall
// slightly, so the detail mesh may end just short of the point.
static Slope slope_in(Work *work, const Map *map, int triangle, Vec2 at, Lattice exact) {
    const Floors *floors = &map->floors;
    Slope best = mesh_slope(&map->mesh, triangle);
    if (!floors->detail.heights)
        return best;
    double rough = slope_height_within(best, at), least = INFINITY;
    // The test of edges is slow, so it waits until no triangle of this floor has been found to hold the
    // point.
    for (int by_edge = 0; by_edge < 2 && least > floors->max_step; by_edge++) {
        BoxScan scan;
        triangle_grid_scan(&scan, work, &floors->detail_grid, at);
        for (int fine; (fine = box_scan_next(&scan)) != NONE;) {
            if (!(by_edge ? is_at_edge_of(&floors->detail, fine, at)
                          : mesh_contains(&floors->detail, fine, exact)))
                continue;
            Slope slope = mesh_slope(&floors->detail, fine);
            double gap = fabs(slope_height_within(slope, at) - rough);
            if (gap < least) {
                least = gap;
                best = slope;
            }
        }
    }
    return best;
}

static Spot spot_in(Work *work, const Map *map, int triangle, Vec2 at, Lattice exact) {
    return (Spot){at, exact, triangle, slope_height_within(slope_in(work, map, triangle, at, exact), at)};
}

double floors_height_in(Work *work, const Map *map, int triangle, Vec2 at) {
    return spot_in(work, map, triangle, at, lattice_of(at)).height;
}

Vec2 floors_gradient_at(Work *work, const Map *map, Spot spot) {
    return slope_in(work, map, spot.triangle, lattice_position(spot.exact), spot.exact).rise;
}

// A point on a border between surfaces takes the more open surface.
Spot floors_locate_on(Work *work, const Map *map, Point point, int island) {
    const Mesh *mesh = &map->mesh;
    Spot best = {point.at, lattice_of(point.at), mesh_void(mesh), point.height};
    double least = INFINITY;
    for (int carved = 0; carved <= (map->floors.carved_grid.tree.node_count > 0); carved++) {
        BoxScan scan;
        triangle_grid_scan(&scan, work, carved ? &map->floors.carved_grid : &map->floors.grid, point.at);
        for (int triangle; (triangle = box_scan_next(&scan)) != NONE;) {
            if ((island != NONE && map_island(map, triangle) != island) ||
                !mesh_contains(mesh, triangle, best.exact))
                continue;
            Spot spot = spot_in(work, map, triangle, point.at, best.exact);
            double gap =
                floors_gap(spot.height, point.height) + mesh->surface[triangle] * map->floors.tolerance;
            if (gap < least) {
                least = gap;
                best = spot;
            }
        }
    }
    return best;
}

void floors_list_at(Work *work, const Map *map, Vec2 at, PointList *floors) {
    Lattice exact = lattice_of(at);
    floors->count = 0;
    for (int carved = 0; carved <= (map->floors.carved_grid.tree.node_count > 0); carved++) {
        BoxScan scan;
        triangle_grid_scan(&scan, work, carved ? &map->floors.carved_grid : &map->floors.grid, at);
        for (int triangle; (triangle = box_scan_next(&scan)) != NONE;) {
            if (!mesh_passable(&map->mesh, triangle, PASS_WALK) ||
                !mesh_contains(&map->mesh, triangle, exact))
                continue;
            // A point on an edge is in several triangles of one floor.
            double height = spot_in(work, map, triangle, at, exact).height;
            bool is_new = true;
            for (int i = 0; i < floors->count; i++)
                is_new &= fabs(floors->items[i].height - height) > map->floors.tolerance;
            if (is_new)
                PUSH(work, floors, (Point){at, height});
        }
    }
}

// A point of a slanting wall may round to just outside the floor, so it is nudged inward until it is on it.
Spot floors_spot_at_wall(Work *work, const Map *map, const Wall *wall, Vec2 at) {
    const Mesh *mesh = &map->mesh;
    bool is_near_end = vec2_distance(at, wall->line.to) < vec2_distance(at, wall->line.from);
    Lattice end = edge_start(mesh, is_near_end ? edge_next(wall->edge) : wall->edge);
    for (int nudges = 0; nudges < MAX_NUDGES && !vec2_equal(at, lattice_position(end)); nudges++) {
        Vec2 nudged = vec2_along(at, wall_normal(wall->line), nudges / LATTICE_PER_UNIT);
        int triangle = mesh_walk_to(work, mesh, wall->edge / 3, lattice_of(nudged));
        if (mesh_contains(mesh, triangle, lattice_of(nudged)) &&
            map_island(map, triangle) == map_island(map, wall->edge / 3))
            return spot_in(work, map, triangle, nudged, lattice_of(nudged));
    }
    return spot_in(work, map, wall->edge / 3, lattice_position(end), end);
}

// Finds the nearest point of any wall that is within `across` horizontally and `most` in 3D. Returns false if
// there is none.
static bool find_nearest_edge(Work *work, const Map *map, Point point, double across, double most,
                              Spot *best) {
    bool found = false, is_off_floor = most == INFINITY;
    if (floors_distance_beyond(&map->floors, point.height) >= most)
        return false;
    WallScan scan;
    wall_scan_begin_at(&scan, work, map, point.at, across);
    for (const Wall *wall; (wall = wall_scan_next(&scan));) {
        Spot edge = floors_spot_at_wall(work, map, wall, segment_nearest(wall->line, point.at));
        // A body's middle is nearer to the uphill side of a wall, whichever side it stands on.
        double lift = is_off_floor ? clamp(point.height - edge.height, 0, floors_overhang(&map->floors)) : 0;
        double distance = point_distance(point, (Point){edge.position, edge.height + LIFT_DISCOUNT * lift});
        if (distance < most) {
            most = distance;
            *best = edge;
            found = true;
        }
    }
    return found;
}

Spot floors_locate(Work *work, const Map *map, Point point, double reach) {
    Spot spot = floors_locate_on(work, map, point, NONE), edge = spot;
    double gap = fabs(spot.height - point.height), tolerance = map->floors.tolerance,
           step = map->floors.max_step + tolerance;
    bool is_by_edge = false;
    reach = max_of(reach, tolerance);
    if (map_is_void(map, spot))
        is_by_edge = find_nearest_edge(work, map, point, reach, INFINITY, &edge);
    else if (gap > tolerance)
        is_by_edge = find_nearest_edge(work, map, point, gap > step ? gap / EDGE_PREFERENCE : tolerance,
                                       gap / EDGE_PREFERENCE, &edge);
    if (!is_by_edge &&
        (map_is_floor(map, spot) || !find_nearest_edge(work, map, point, tolerance, gap + step, &edge)))
        return spot;
    if (vec2_distance(edge.position, point.at) > reach + TOLERANCE)
        return (Spot){point.at, spot.exact, mesh_void(&map->mesh), point.height};
    edge.position = point.at;
    return edge;
}

// The floor's height at `to`, shifted sideways by `side` tolerances, or NAN if a wall stops the line there.
static double height_beside(Work *work, const Map *map, Spot from, Vec2 to, int side) {
    Vec2 aside = vec2_left_normal(from.position, to);
    Vec2 end = vec2_along(to, aside, side * map->floors.tolerance);
    int triangle = trace_to_triangle(work, &map->mesh, from, lattice_of(end), PASS_WALK);
    return triangle == NONE ? NAN : spot_in(work, map, triangle, end, lattice_of(end)).height;
}

// Rounding can take a line along a wall off the mesh, or onto another floor. So lines slightly to each side
// are tried too.
static const int SIDES[] = {0, -1, 1};

Spot floors_follow(Work *work, const Map *map, Spot from, Vec2 to) {
    int triangle = trace_to_triangle(work, &map->mesh, from, lattice_of(to), PASS_WALK);
    if (triangle != NONE)
        return spot_in(work, map, triangle, to, lattice_of(to));
    for (int i = 1; i < COUNT_OF(SIDES); i++) {
        double height = height_beside(work, map, from, to, SIDES[i]);
        if (!isnan(height))
            return floors_locate(work, map, (Point){to, height}, 0);
    }
    // With walls on both sides, or from off the floor, take short paces and keep to the nearest floor.
    Vec2 start = from.position, run = vec2_sub(to, start);
    int paces = (int)clamp(ceil(vec2_length(run) / max_of(map->floors.max_step, map->floors.tolerance)), 1,
                           MAX_PACES);
    for (int pace = 1; pace <= paces; pace++)
        from = floors_locate(
            work, map, (Point){pace < paces ? vec2_along(start, run, (double)pace / paces) : to, from.height},
            0);
    return from;
}

Spot floors_follow_toward(Work *work, const Map *map, Spot from, Point waypoint, Vec2 to) {
    Fan fan = fan_around(&map->mesh, from.triangle, from.exact, PASS_WALK);
    Corner scratch;
    const Corner *corner =
        fan.at_vertex && map_is_floor(map, from) ? corner_at(map, fan.onward, &scratch) : NULL;
    if (!corner || corner->turn < HAIRPIN)
        return floors_follow(work, map, from, to);
    Vec2 back = vec2_unit_or(vec2_sub(from.position, waypoint.at), (Vec2){0, 0});
    Vec2 nearly = vec2_along(
        waypoint.at, back, min_of(8 * map->floors.tolerance, vec2_distance(from.position, waypoint.at) / 2));
    double least = INFINITY, height = NAN;
    for (Spot start = from; (start.triangle = fan_next(&fan)) != NONE;) {
        for (int i = 1; i < COUNT_OF(SIDES); i++) {
            double miss = fabs(height_beside(work, map, start, nearly, SIDES[i]) - waypoint.height);
            double here = miss < least ? height_beside(work, map, start, to, SIDES[i]) : NAN;
            if (!isnan(here)) {
                least = miss;
                height = here;
            }
        }
    }
    return isnan(height) ? floors_follow(work, map, from, to)
                         : floors_locate(work, map, (Point){to, height}, 0);
}

double floors_sweep(Work *work, const Map *map, Spot from, Vec2 direction, double distance) {
    from.position = lattice_position(from.exact);
    Vec2 end = vec2_along(from.position, direction, distance);
    double run = 0;
    for (int i = 0; i < COUNT_OF(SIDES) && run < distance; i++)
        run = max_of(run,
                     trace_to_wall(work, &map->mesh, from,
                                   vec2_along(end, vec2_left(direction), SIDES[i] * TOLERANCE), PASS_WALK));
    return run > distance - TOLERANCE ? distance : run;
}

static bool has_other_floor_at(Work *work, const Map *map, Spot spot, double height) {
    Spot found = floors_locate_on(work, map, (Point){lattice_position(spot.exact), height}, NONE);
    return !map_is_void(map, found) &&
           fabs(found.height - spot.height) > map->floors.max_step + map->floors.tolerance;
}

bool floors_are_same(Work *work, const Map *map, Spot a, Spot b) {
    double gap = fabs(a.height - b.height);
    if (gap <= map->floors.max_step || trace_line(work, &map->mesh, a, b, PASS_ANY))
        return true;
    // With a wall between, the spots are on one floor if a slope could join them and no other floor matches
    // better.
    return gap <= vec2_distance(a.position, b.position) && !has_other_floor_at(work, map, a, b.height) &&
           !has_other_floor_at(work, map, b, a.height);
}
