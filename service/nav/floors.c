#include "service/nav/floors.h"

#include "service/nav/trace.h"
#include "service/nav/walls.h"

// A point is beside an edge, and not high over some other floor, if the edge is this many times nearer.
#define EDGE_PREFERENCE 3

enum { MAX_NUDGES = 8, MAX_PACES = 64 };

Floors floors_of(Work *work, Arena *arena, const Mesh *mesh, double leeway, double max_step) {
    Floors floors = {.leeway = leeway, .max_step = max_step, .lowest = INFINITY, .highest = -INFINITY};
    Box *boxes = NEW(work, Box, mesh_void(mesh));
    for (int edge = 0; edge < 3 * mesh_void(mesh); edge++) {
        boxes[edge / 3] = mesh_triangle_box(mesh, edge / 3);
        floors.lowest = lesser(floors.lowest, mesh->heights[edge]);
        floors.highest = greater(floors.highest, mesh->heights[edge]);
    }
    floors.tree = box_tree_build(work, arena, boxes, mesh_void(mesh));
    return floors;
}

static Spot spot_in(const Mesh *mesh, int triangle, Vec2 at, Lattice exact) {
    return (Spot){at, exact, triangle, slope_height_within(mesh_slope(mesh, triangle), at)};
}

// On a border it takes the more open side.
Spot floors_locate_on(Work *work, const Map *map, Point point, int island) {
    const Mesh *mesh = &map->mesh;
    Spot best = {point.at, lattice_of(point.at), mesh_void(mesh), point.height};
    double least = INFINITY;
    BoxScan scan;
    box_scan_begin_in(&scan, work, &map->floors.tree, box_grown((Box){point.at, point.at}, TOLERANCE));
    for (int triangle; (triangle = box_scan_next(&scan)) != NONE;) {
        if ((island != NONE && map->island[triangle] != island) || !mesh_holds(mesh, triangle, best.exact))
            continue;
        Spot spot = spot_in(mesh, triangle, point.at, best.exact);
        double gap = floors_gap(spot.height, point.height) + mesh->surface[triangle] * map->floors.leeway;
        if (gap < least) {
            least = gap;
            best = spot;
        }
    }
    return best;
}

// A point of a slanting wall may round to just outside: step in until it is on the floor.
Spot floors_spot_at_wall(Work *work, const Map *map, const Wall *wall, Vec2 at) {
    const Mesh *mesh = &map->mesh;
    bool is_near_end = vec2_distance(at, wall->line.to) < vec2_distance(at, wall->line.from);
    Lattice end = edge_start(mesh, is_near_end ? edge_next(wall->edge) : wall->edge);
    for (int nudges = 0; nudges < MAX_NUDGES && !vec2_equal(at, lattice_position(end)); nudges++) {
        Vec2 nudged = vec2_along(at, wall_normal(wall->line), nudges / LATTICE_PER_UNIT);
        int triangle = mesh_walk_to(work, mesh, wall->edge / 3, lattice_of(nudged));
        if (mesh_holds(mesh, triangle, lattice_of(nudged)) &&
            map->island[triangle] == map->island[wall->edge / 3])
            return spot_in(mesh, triangle, nudged, lattice_of(nudged));
    }
    return spot_in(mesh, wall->edge / 3, lattice_position(end), end);
}

// The nearest to the point of those within `across` on the ground and `most` in all; NULL if there is none.
static const Wall *nearest_wall(Work *work, const Map *map, Point point, double across, double most) {
    const Wall *best = NULL;
    if (floors_distance_beyond(&map->floors, point.height) >= most)
        return NULL;
    WallScan scan;
    wall_scan_begin(&scan, work, map, (Segment){point.at, point.at}, across);
    for (const Wall *wall; (wall = wall_scan_next(&scan));) {
        double distance = point_distance(point, wall_point(map, wall, segment_nearest(wall->line, point.at)));
        if (distance < most) {
            most = distance;
            best = wall;
        }
    }
    return best;
}

Spot floors_locate(Work *work, const Map *map, Point point, double reach) {
    Spot spot = floors_locate_on(work, map, point, NONE);
    double gap = fabs(spot.height - point.height), leeway = map->floors.leeway,
           step = map->floors.max_step + leeway;
    const Wall *wall = NULL;
    reach = greater(reach, leeway);
    if (spot.triangle == mesh_void(&map->mesh))
        wall = nearest_wall(work, map, point, reach, INFINITY);
    else if (gap > step)
        wall = nearest_wall(work, map, point, gap / EDGE_PREFERENCE, gap / EDGE_PREFERENCE);
    if (!wall && !map_is_floor(map, spot))
        wall = nearest_wall(work, map, point, leeway, gap + step);
    if (!wall)
        return spot;
    Spot edge = floors_spot_at_wall(work, map, wall, segment_nearest(wall->line, point.at));
    if (vec2_distance(edge.position, point.at) > reach + TOLERANCE)
        return (Spot){point.at, spot.exact, mesh_void(&map->mesh), point.height};
    edge.position = point.at;
    return edge;
}

Spot floors_set_out(Work *work, const Map *map, Spot from, Point bound_for) {
    Fan fan = fan_around(&map->mesh, from.triangle, from.exact, PASS_FEET);
    int corner = fan.at_vertex ? map->corner_at[fan.onward] : NONE;
    if (corner == NONE || map->corners[corner].turn < 180 - TOLERANCE)
        return from;
    Spot end = floors_locate(work, map, bound_for, 0);
    for (Spot start = from; (start.triangle = fan_next(&fan)) != NONE;)
        if (trace_line(work, &map->mesh, start, end, PASS_FEET))
            return start;
    return from;
}

Spot floors_follow(Work *work, const Map *map, Spot from, Vec2 to) {
    int triangle = trace_to_triangle(work, &map->mesh, from, lattice_of(to), PASS_FEET);
    if (triangle != NONE)
        return spot_in(&map->mesh, triangle, to, lattice_of(to));
    // Rounding takes a way along a wall off the mesh. Short paces keep to the floor that it was on.
    Vec2 start = from.position, run = vec2_sub(to, start);
    int paces =
        (int)clamp(ceil(vec2_length(run) / greater(map->floors.max_step, map->floors.leeway)), 1, MAX_PACES);
    for (int pace = 1; pace <= paces; pace++)
        from = floors_locate(
            work, map, (Point){pace < paces ? vec2_along(start, run, (double)pace / paces) : to, from.height},
            0);
    return from;
}

static bool has_other_floor_at(Work *work, const Map *map, Spot spot, double height) {
    Spot found = floors_locate_on(work, map, (Point){lattice_position(spot.exact), height}, NONE);
    return found.triangle != mesh_void(&map->mesh) &&
           fabs(found.height - spot.height) > map->floors.max_step + map->floors.leeway;
}

bool floors_are_one(Work *work, const Map *map, Spot a, Spot b) {
    double gap = fabs(a.height - b.height);
    if (gap <= map->floors.max_step || trace_line(work, &map->mesh, a, b, PASS_ANY))
        return true;
    // With a wall between, they are on one floor if a slope could join them and no other floor is a better
    // match.
    return gap <= vec2_distance(a.position, b.position) && !has_other_floor_at(work, map, a, b.height) &&
           !has_other_floor_at(work, map, b, a.height);
}
