// Derived maps, against brute force and against a bake of the same obstacles.
#include "service/nav/bake/bake.h"
#include "service/nav/carve/derive.h"
#include "service/nav/carve/obstacle_fault.h"
#include "service/nav/corners.h"
#include "service/nav/doors.h"
#include "service/nav/floors.h"
#include "service/nav/line_of_sight.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"
#include "tests/unit/harness.h"
#include "tests/unit/random_layouts.h"

#include <stdlib.h>

enum { SIZE = 20, PROBES = 150 };

// No probe is this near to a side, where rounding decides.
#define MARGIN 1e-5

typedef LIST(Obstacle) Obstacles;

static int seed;

#define CHECK(condition)                                                                                     \
    do {                                                                                                     \
        if (!(condition))                                                                                    \
            fail_msg("seed %d: %s", seed, #condition);                                                       \
    } while (0)

static const Map *baked(const Layout *layout) {
    BakeFault fault;
    return bake_map(test_job, &test_job->arena, layout, &fault);
}

static Vec2 any_point(double low, double high) {
    double x = random_real(low, high);
    return (Vec2){x, random_real(low, high)};
}

static Vec2 whole_point(int low, int high) {
    int x = random_int(low, high);
    return (Vec2){x, random_int(low, high)};
}

static Obstacle polygon_obstacle(const Vec2 *points, int count, double height) {
    Vec3 *world = NEW(test_job, Vec3, count);
    for (int i = 0; i < count; i++)
        world[i] = world_of(PLANE_XY, points[i], height);
    return (Obstacle){.points = world, .point_count = count};
}

static Obstacle box_obstacle(Vec2 low, Vec2 along, Vec2 across, double height) {
    Vec2 end = vec2_add(low, along);
    return polygon_obstacle((Vec2[]){low, end, vec2_add(end, across), vec2_add(low, across)}, 4, height);
}

typedef enum { TOWERS, COARSE, LOOSE, SLANTED_TOWERS, SHAKEN, STYLES } Style;

// Slanted towers touch along lines that the lattice cannot hold. Shaken outlines miss each other by about the
// distance within which the carving snaps.
static Obstacle random_obstacle(Style style, Vec2 slant, double height) {
    if (style == TOWERS)
        return box_obstacle(whole_point(-1, SIZE), (Vec2){random_int(1, 2), 0}, (Vec2){0, 1}, height);
    if (style == SLANTED_TOWERS) {
        Vec2 cell = whole_point(-4, 4), middle = {SIZE / 2.0, SIZE / 2.0};
        return box_obstacle(vec2_along(vec2_along(middle, slant, cell.x), vec2_left(slant), cell.y),
                            vec2_scale(slant, random_int(1, 3)), vec2_left(slant), height);
    }
    Vec2 points[7], origin = whole_point(-2, SIZE - 3);
    int reach = random_int(0, 4) ? 4 : 12;
    for (int i = 0; i < COUNT_OF(points); i++)
        points[i] = vec2_along(vec2_add(origin, style == LOOSE ? any_point(0, reach) : whole_point(0, reach)),
                               any_point(-1, 1), style == SHAKEN ? 2e-9 * (1 << random_int(0, 6)) : 0);
    return polygon_obstacle(points, random_int(3, COUNT_OF(points)), height);
}

static Obstacles random_obstacles(int storeys) {
    Obstacles obstacles = {0};
    RESERVE(test_job, &obstacles, 1);
    Style style = (Style)random_int(0, STYLES - 1);
    Vec2 slant = vec2_unit_or(any_point(-1, 1), (Vec2){1, 0});
    for (int count = random_int(1, random_int(0, 1) ? 4 : 40); count > 0; count--) {
        Obstacle obstacle = random_obstacle(style, slant, 3 * random_int(0, storeys - 1));
        obstacle.see_through = random_int(0, 3) == 0;
        if (obstacle_fault(PLANE_XY, &obstacle) == OBSTACLE_OK)
            PUSH(test_job, &obstacles, obstacle);
    }
    return obstacles;
}

static const Map *derived(const Map *stored, Obstacles obstacles, bool for_flyer) {
    return map_derive(test_job, stored, obstacles.items, obstacles.count, for_flyer);
}

static Segment side_of(const Obstacle *obstacle, int index) {
    return (Segment){ground_of(PLANE_XY, obstacle->points[index]),
                     ground_of(PLANE_XY, obstacle->points[(index + 1) % obstacle->point_count])};
}

static bool is_near_a_side(Obstacles obstacles, Vec2 at, double reach) {
    for (int i = 0; i < obstacles.count; i++)
        for (int side = 0; side < obstacles.items[i].point_count; side++)
            if (segment_distance_sq(side_of(&obstacles.items[i], side), at) < reach * reach)
                return true;
    return false;
}

static bool contains(const Obstacle *obstacle, Vec2 at) {
    double turn = 0;
    for (int i = 0; i < obstacle->point_count; i++) {
        Vec2 from = vec2_sub(side_of(obstacle, i).from, at), to = vec2_sub(side_of(obstacle, i).to, at);
        turn += atan2(vec2_cross(from, to), vec2_dot(from, to));
    }
    return fabs(turn) > 3;
}

static Surface surface_with(Obstacles obstacles, Vec2 at, Surface surface) {
    for (const Obstacle *obstacle = obstacles.items; obstacle < obstacles.items + obstacles.count; obstacle++)
        if (surface != SURFACE_WALL && contains(obstacle, at))
            surface = obstacle->see_through ? SURFACE_SEE_THROUGH : SURFACE_WALL;
    return surface;
}

static double floor_area(const Mesh *mesh) {
    double area = 0;
    for (int edge = 0; edge < 3 * mesh_void(mesh); edge += 3)
        area += lattice_cross(edge_start(mesh, edge), edge_end(mesh, edge), edge_start(mesh, edge + 2));
    return area / (2 * LATTICE_PER_UNIT * LATTICE_PER_UNIT);
}

static void check_mesh(const Map *map, const Map *stored) {
    const Mesh *mesh = &map->mesh;
    for (int edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        int twin = mesh->twin[edge];
        CHECK(edge_side(mesh, edge, edge_start(mesh, edge_previous(edge))) > 0);
        CHECK(twin == NONE ||
              (mesh->twin[twin] == edge && lattice_equal(edge_start(mesh, edge), edge_end(mesh, twin))));
        CHECK((map->vertex_at[edge] != NONE) == mesh_passable(mesh, edge / 3, PASS_WALK));
    }
    if (map_is_navmesh(map))
        CHECK(fabs(floor_area(mesh) - floor_area(&stored->mesh)) < 1e-4);
}

static bool is_in_door(const Door *door, int triangle) {
    for (int i = 0; i < door->triangle_count; i++)
        if (door->triangles[i] == triangle)
            return true;
    return false;
}

static void check_same_contents(const Map *map, Spot spot, const Map *stored, Spot before) {
    CHECK(map_area(map, spot.triangle) == map_area(stored, before.triangle));
    for (int i = 0; i < map->door_count; i++)
        CHECK(is_in_door(&map->doors[i], spot.triangle) == is_in_door(&stored->doors[i], before.triangle));
}

static Layout with_areas(Layout layout) {
    int count = random_int(0, 3);
    LayoutArea *areas = NEW(test_job, LayoutArea, count);
    for (int i = 0; i < count; i++) {
        Vec2 *points = NEW(test_job, Vec2, 3);
        points[0] = whole_point(0, SIZE / 2);
        points[1] = vec2_add(points[0], (Vec2){random_int(1, 9), 0});
        points[2] = vec2_add(points[0], whole_point(1, 9));
        areas[i] = (LayoutArea){{"mud", 2 + i, 1}, {.points = points, .count = 3}};
    }
    layout.areas = areas;
    layout.area_count = count;
    return layout;
}

static Layout random_flat_layout(void) {
    static Layout (*const KINDS[])(int) = {random_coarse_outlines, random_clutter, random_noise,
                                           random_forest, random_rooms};
    return seed % 11 == 0 ? (Layout){0} : with_areas(KINDS[seed % COUNT_OF(KINDS)](SIZE));
}

// Whether a solid obstacle covers part of the line. Its sides cut the line into parts, each wholly in or out.
static bool hides(const Obstacle *obstacle, Segment line) {
    Vec2 run = vec2_sub(line.to, line.from);
    double shares[10] = {0, 1};
    int count = 2;
    for (int i = 0; i < obstacle->point_count; i++) {
        Segment side = side_of(obstacle, i);
        Vec2 along = vec2_sub(side.to, side.from);
        double share = vec2_cross(vec2_sub(side.from, line.from), along) / vec2_cross(run, along);
        if (share > 0 && share < 1)
            shares[count++] = share;
    }
    qsort(shares, (size_t)count, sizeof *shares, compare_doubles);
    for (int i = 1; i < count; i++)
        if (shares[i] - shares[i - 1] > MARGIN &&
            contains(obstacle, vec2_along(line.from, run, (shares[i - 1] + shares[i]) / 2)))
            return !obstacle->see_through;
    return false;
}

static bool touches_a_solid_side(Obstacles obstacles, Segment line) {
    for (const Obstacle *obstacle = obstacles.items; obstacle < obstacles.items + obstacles.count; obstacle++)
        for (int i = 0; i < obstacle->point_count; i++)
            if (!obstacle->see_through && segments_within(side_of(obstacle, i), line, MARGIN))
                return true;
    return false;
}

static void check_sight(const Map *map, const Map *stored, Obstacles obstacles, Segment line) {
    bool is_hidden = !line_of_sight_between(test_job, stored, (Point){line.from, 0}, (Point){line.to, 0});
    for (int i = 0; i < obstacles.count; i++)
        is_hidden |= hides(&obstacles.items[i], line);
    bool sees = line_of_sight_between(test_job, map, (Point){line.from, 0}, (Point){line.to, 0});
    // A spike of an outline may be too thin for `hides` to find.
    CHECK(is_hidden ? !sees : sees || touches_a_solid_side(obstacles, line));
}

static void check_nearest_wall(const Map *map, Vec2 at) {
    double nearest = INFINITY;
    for (int edge = 0; edge < 3 * map->mesh.triangle_count; edge++)
        if (mesh_is_wall(&map->mesh, edge))
            nearest = min_of(nearest, sqrt(segment_distance_sq(edge_segment(&map->mesh, edge), at)));
    CHECK(walls_distance(test_job, map, at) <= nearest + TOLERANCE);
    if (nearest == INFINITY || nearest < 2 * MARGIN)
        return;
    CHECK(walls_are_clear(test_job, map, (Segment){at, at}, nearest - MARGIN));
    CHECK(!walls_are_clear(test_job, map, (Segment){at, at}, nearest + MARGIN));
}

// Checks each corner against the mesh, and its clearance against all the walls.
static void check_corners(const Map *map) {
    int standing = 0;
    for (int i = 0; i < map->wall_count; i++)
        standing += wall_stands(map, &map->walls[i]);
    for (int edge = 0; edge < 3 * map->mesh.triangle_count; edge++) {
        if (!mesh_is_wall(&map->mesh, edge))
            continue;
        standing--;
        Corner expected, scratch;
        const Corner *corner = corner_at(map, edge_next(edge), &scratch);
        CHECK(corner_measure(&map->mesh, edge_next(edge), &expected) == (corner != NULL));
        if (!corner)
            continue;
        CHECK(corner->edge == expected.edge && corner->turn == expected.turn &&
              spots_equal(corner->spot, expected.spot));
        for (const Wall *wall = map->walls; edge % 4 == 0 && wall < map->walls + map->wall_count; wall++) {
            Vec2 gap = vec2_sub(segment_nearest(wall->line, corner->spot.position), corner->spot.position);
            if (wall_stands(map, wall) && vec2_length(gap) > MARGIN && corner_faces(corner, gap, 0))
                CHECK(vec2_length(gap) > corner->clearance - MARGIN);
        }
    }
    CHECK(standing == 0);
}

static const Map *with_doors_closed(const Map *map) {
    return doors_close(test_job, map, (const char *[]){"0", "2", "3"}, 3);
}

static void check_flat_case(void) {
    Layout layout = random_flat_layout();
    const Map *stored = baked(&layout);
    if (!stored)
        return;
    Obstacles obstacles = random_obstacles(1);
    const Map *map = derived(stored, obstacles, false), *flown = derived(stored, obstacles, true);
    const Map *closed = with_doors_closed(map), *closed_before = with_doors_closed(stored);
    check_mesh(map, stored);
    check_mesh(flown, stored);
    check_corners(map);
    check_corners(flown);
    CHECK(flown->mesh.origin == map->mesh.origin);
    for (int probe = 0; probe < PROBES; probe++) {
        Point point = {any_point(-3, SIZE + 3), 0};
        if (is_near_a_side(obstacles, point.at, MARGIN))
            continue;
        Spot before = map_locate(test_job, stored, point), spot = map_locate(test_job, map, point);
        Surface expected = surface_with(obstacles, point.at, stored->mesh.surface[before.triangle]);
        CHECK(map->mesh.surface[spot.triangle] == expected);
        CHECK(map_is_floor(flown, spot) == (expected != SURFACE_WALL));
        check_same_contents(map, spot, stored, before);
        Segment line = {point.at, vec2_add(point.at, any_point(-6, 6))};
        check_sight(map, stored, obstacles, line);
        check_sight(closed, closed_before, obstacles, line);
        if (probe % 8 == 0)
            check_nearest_wall(probe % 16 ? map : closed, point.at);
    }
}

// Each case frees its memory, so that a long run fits.
static void run_case(Work *work, void *check) {
    Work *outer = test_job;
    test_job = work;
    (*(void (**)(void))check)();
    test_job = outer;
}

static void run_cases(void (*check)(void), int count) {
    const char *more = getenv("PROWL_TEST_SEEDS");
    for (seed = 0; seed < count * (more ? strtol(more, NULL, 10) / 10 + 1 : 1); seed++) {
        random_seed(seed);
        work_run_stage(test_job, run_case, (void *)&check);
    }
}

static void flat_maps_match_brute_force(void) {
    run_cases(check_flat_case, 200);
}

static Layout with_obstacles(Layout layout, Obstacles obstacles) {
    Polygon *polygons = NEW(test_job, Polygon, layout.obstacle_count + obstacles.count);
    for (int i = 0; i < layout.obstacle_count; i++)
        polygons[i] = layout.obstacles[i];
    for (const Obstacle *obstacle = obstacles.items; obstacle < obstacles.items + obstacles.count;
         obstacle++) {
        Vec2 *points = NEW(test_job, Vec2, obstacle->point_count);
        for (int i = 0; i < obstacle->point_count; i++)
            points[i] = side_of(obstacle, i).from;
        polygons[layout.obstacle_count++] =
            (Polygon){.points = points,
                      .count = obstacle->point_count,
                      .surface = obstacle->see_through ? SURFACE_SEE_THROUGH : SURFACE_WALL,
                      .lowest = obstacle->points->z,
                      .highest = obstacle->points->z};
    }
    layout.obstacles = polygons;
    return layout;
}

// An obstacle that is as high as all the floors stands on them all, so brute force knows what it covers.
static void check_navmesh_case(void) {
    Layout layout = with_areas((seed % 2 ? random_steps : random_storeys)(SIZE));
    const Map *stored = baked(&layout);
    if (!stored)
        return;
    Obstacles obstacles = random_obstacles(1);
    for (int i = 0; i < obstacles.count; i++)
        ((Vec3 *)obstacles.items[i].points)->z = 6;
    const Map *map = derived(stored, obstacles, false);
    check_mesh(map, stored);
    check_corners(map);
    for (int probe = 0; probe < 2 * PROBES; probe++) {
        Point point = {any_point(-1, SIZE + 1), random_real(0, 7)};
        Spot before = floors_locate_on(test_job, stored, point, NONE);
        point.height = before.height;
        Spot spot = floors_locate_on(test_job, map, point, NONE);
        CHECK(map_is_void(map, spot) == map_is_void(stored, before));
        if (map_is_void(map, spot) || is_near_a_side(obstacles, point.at, MARGIN))
            continue;
        CHECK(fabs(spot.height - before.height) < MARGIN);
        CHECK(fabs(slope_height_within(mesh_slope(&map->mesh, spot.triangle), point.at) -
                   slope_height_within(mesh_slope(&stored->mesh, before.triangle), point.at)) < MARGIN);
        CHECK(map->mesh.surface[spot.triangle] ==
              surface_with(obstacles, point.at, stored->mesh.surface[before.triangle]));
        check_same_contents(map, spot, stored, before);
    }
}

static void navmeshes_match_brute_force(void) {
    run_cases(check_navmesh_case, 80);
}

static int probes_compared, probes_differing;

static void compare_floors_with_bake(void) {
    Layout layout = random_storeys(SIZE);
    Obstacles obstacles = {0};
    for (int i = 0; i < 12; i++)
        PUSH(test_job, &obstacles,
             box_obstacle(any_point(0, SIZE), (Vec2){1.5, 0.3}, (Vec2){-0.2, 1},
                          3 * random_int(0, 2) + 0.5 * (i % 3)));
    Layout whole = with_obstacles(layout, obstacles);
    const Map *map = derived(baked(&layout), obstacles, false), *reference = baked(&whole);
    for (int probe = 0; probe < PROBES; probe++) {
        Vec2 corner = side_of(&obstacles.items[probe % obstacles.count], 0).from;
        Point point = {vec2_add(corner, any_point(0, 1.2)), 3 * random_int(0, 2)};
        probes_compared++;
        probes_differing += map_is_floor(map, floors_locate_on(test_job, map, point, NONE)) !=
                            map_is_floor(reference, floors_locate_on(test_job, reference, point, NONE));
    }
}

// On a ramp, the choice of floor depends a little on how the floor is cut into triangles.
static void an_obstacle_stands_on_the_floor_that_the_bake_picks(void) {
    run_cases(compare_floors_with_bake, 20);
    assert_int_in_range(probes_differing, 0, probes_compared / 200);
}

// A crack between touching obstacles would join islands, and a lost corridor would part them.
static void check_islands(void) {
    Layout layout = seed % 3 ? random_noise(SIZE) : (Layout){0};
    Obstacles straight = {0}, slanted = {0};
    Vec2 slant = vec2_unit_or(any_point(-1, 1), (Vec2){1, 0}), far = any_point(-9e6, 9e6);
    for (int i = 0; i < 130; i++) {
        Vec2 cell = whole_point(0, SIZE - 1), size = {random_int(1, 2), 1};
        PUSH(test_job, &straight, box_obstacle(cell, (Vec2){size.x, 0}, (Vec2){0, 1}, 0));
        PUSH(test_job, &slanted,
             box_obstacle(
                 vec2_along(vec2_along(vec2_scale(far, seed % 2), slant, cell.x), vec2_left(slant), cell.y),
                 vec2_scale(slant, size.x), vec2_left(slant), 0));
    }
    Layout whole = with_obstacles(layout, straight);
    const Map *stored = baked(&layout), *reference = baked(&whole), *map = derived(stored, straight, false);
    CHECK(map->island_count == reference->island_count && map->hole_count == reference->hole_count);
    if (seed % 3)
        return;
    map = derived(stored, slanted, false);
    check_mesh(map, stored);
    CHECK(map->island_count == reference->island_count && map->hole_count == reference->hole_count);
}

static void touching_towers_leave_no_crack_at_any_angle_or_distance(void) {
    run_cases(check_islands, 60);
}

// The floor is a slanting strip, whose sides have many vertices that are not quite in line.
static void check_strip(void) {
    enum { QUADS = 8 };
    Vec2 along = vec2_unit_or(any_point(-1, 1), (Vec2){1, 0}), across = vec2_left(along);
    PointList corners = {0};
    IntList indices = {0};
    for (int i = 0; i < 2 * (QUADS + 1); i++) {
        int step = i / 2;
        PUSH(test_job, &corners,
             (Point){vec2_along(vec2_scale(along, 2 * step), across, 3 * (i % 2)),
                     random_real(0, 0.2 * (seed % 3))});
    }
    for (int i = 0; i < 6 * QUADS; i++)
        PUSH(test_job, &indices, i / 3 + i % 3);
    const Map *stored =
        baked(&(Layout){.navmesh = {corners.items, indices.items, indices.count, .max_step = 0.5}});
    Obstacles bars = {0};
    for (int i = 0; i < 3; i++) {
        double overhang = random_int(0, 1);
        Vec2 low =
            vec2_along(vec2_scale(along, 4 * i + (seed % 2 ? 2 : random_real(1, 3))), across, -overhang);
        PUSH(test_job, &bars, box_obstacle(low, along, vec2_scale(across, 3 + 2 * overhang), 0));
    }
    const Map *map = derived(stored, bars, false);
    check_mesh(map, stored);
    CHECK(map->island_count == 4);
}

static void a_bar_across_a_navmesh_leaves_no_way_along_its_edge(void) {
    run_cases(check_strip, 200);
}

static void check_order(void) {
    Layout layout = seed % 4 ? random_flat_layout() : random_storeys(SIZE);
    const Map *stored = baked(&layout);
    if (!stored)
        return;
    Obstacles obstacles = random_obstacles(3);
    const Map *first = derived(stored, obstacles, false);
    for (int i = 1; i < obstacles.count; i++) {
        int other = random_int(0, i);
        Obstacle kept = obstacles.items[i];
        obstacles.items[i] = obstacles.items[other];
        obstacles.items[other] = kept;
    }
    CHECK(derived(stored, obstacles, false) == first);
    const Map *second = derived(baked(&layout), obstacles, false);
    size_t count = (size_t)first->mesh.triangle_count;
    CHECK(first->obstacles_key == second->obstacles_key && first->key == second->key);
    CHECK(second->mesh.triangle_count == (int)count);
    assert_memory_equal(first->mesh.origin, second->mesh.origin, 3 * count * sizeof(int));
    assert_memory_equal(first->mesh.surface, second->mesh.surface, count);
}

static void the_order_of_obstacles_changes_nothing(void) {
    run_cases(check_order, 30);
}

static void a_circle_is_covered_closely(void) {
    Obstacle circle = {.position = {3, 4, 0}, .has_position = true, .radius = 2};
    const Map *map = map_derive(test_job, baked(&(Layout){0}), &circle, 1, false);
    for (int i = 0; i < PROBES; i++) {
        Vec2 centre = {3, 4}, direction = {cos(i), sin(i)};
        assert_false(
            map_is_floor(map, map_locate(test_job, map, (Point){vec2_along(centre, direction, 1.999), 0})));
        assert_true(
            map_is_floor(map, map_locate(test_job, map, (Point){vec2_along(centre, direction, 2.08), 0})));
    }
}

static void towers_in_a_row_make_one_straight_wall(void) {
    Obstacles row = {0};
    for (int i = 0; i < 100; i++)
        PUSH(test_job, &row, box_obstacle((Vec2){i, 0}, (Vec2){1, 0}, (Vec2){0, 1}, 0));
    assert_int_in_range(derived(baked(&(Layout){0}), row, false)->corner_count, 4, 12);
}

static void obstacles_that_change_nothing_leave_the_stored_map(void) {
    const Map *stored = baked(&(Layout){.grid = {(uint8_t[4]){0}, 2, 2, .cell_size = {1, 1}}});
    Obstacle outside = box_obstacle((Vec2){5, 5}, (Vec2){1, 0}, (Vec2){0, 1}, 0);
    assert_ptr_equal(map_derive(test_job, stored, NULL, 0, true), stored);
    assert_ptr_equal(map_derive(test_job, stored, &outside, 1, false), stored);
    Obstacle ledge = box_obstacle((Vec2){0, 0}, (Vec2){1, 0}, (Vec2){0, 1}, 0);
    ledge.one_way = true;
    const Map *map = map_derive(test_job, stored, &ledge, 1, false);
    assert_int_equal(map->one_way_platform_count, 1);
    assert_true(map_is_floor(map, map_locate(test_job, map, (Point){{0.5, 0.5}, 0})));
}

static bool sees(const Map *map, Point from, Point to) {
    return line_of_sight_between(test_job, map, from, to);
}

static void a_raw_level_keeps_its_radius_from_obstacles_and_cannot_see_through_them(void) {
    const Point ground[] = {{{0, 0}, 5}, {{20, 0}, 5}, {{20, 20}, 5}, {{0, 20}, 5}};
    Layout layout = {.level = {ground, (int[]){0, 1, 2, 0, 2, 3}, 4, 6, DEFAULT_BUILD}};
    const Vec2 bent[] = {{8, 8}, {12, 8}, {12, 9}, {9, 9}, {9, 12}, {8, 12}};
    Obstacles obstacles = {0};
    PUSH(test_job, &obstacles, polygon_obstacle(bent, COUNT_OF(bent), 0));
    PUSH(test_job, &obstacles, box_obstacle((Vec2){3, 14}, (Vec2){-1, 2}, (Vec2){2, 1}, 5));
    obstacles.items[1].see_through = true;
    const Map *map = derived(baked(&layout), obstacles, false);
    for (int probe = 0; probe < 20 * PROBES; probe++) {
        Point point = {any_point(1, 19), 5};
        bool is_floor = map_is_floor(map, floors_locate_on(test_job, map, point, NONE));
        if (surface_with(obstacles, point.at, SURFACE_FLOOR) != SURFACE_FLOOR ||
            is_near_a_side(obstacles, point.at, 0.499))
            assert_false(is_floor);
        else if (!is_near_a_side(obstacles, point.at, 0.55))
            assert_true(is_floor);
    }
    assert_false(sees(map, (Point){{5, 10}, 6.9}, (Point){{15, 10}, 6.9}));
    assert_true(sees(map, (Point){{5, 10}, 7.1}, (Point){{15, 10}, 7.1}));
    assert_true(sees(map, (Point){{5, 7.9}, 6}, (Point){{15, 7.9}, 6}));
    assert_false(sees(map, (Point){{8.5, 10}, 9}, (Point){{8.5, 10}, 6}));
    assert_true(sees(map, (Point){{10, 10}, 9}, (Point){{10, 10}, 6}));
    assert_true(sees(map, (Point){{1, 15.5}, 6}, (Point){{7, 15.5}, 6}));
}

static void derive_pile(void *context) {
    Work *work = context;
    Obstacle *sticks = NEW(work, Obstacle, MAX_POSTED_OBSTACLES);
    for (int i = 0; i < MAX_POSTED_OBSTACLES; i++)
        sticks[i] = box_obstacle(any_point(0, 1000), any_point(-1000, 1000), (Vec2){0.001, 0.001}, 0);
    map_derive(work, baked(&(Layout){0}), sticks, MAX_POSTED_OBSTACLES, false);
}

static void a_heap_of_round_obstacles_costs_only_its_outline(void) {
    Obstacles heap = {0};
    for (int i = 0; i < 2000; i++)
        PUSH(test_job, &heap, (Obstacle){.position = world_of(PLANE_XY, any_point(0, 1), 0), .radius = 1});
    const Map *stored = baked(&(Layout){0});
    int64_t before = test_job->steps_left;
    assert_int_equal(derived(stored, heap, false)->hole_count, 1);
    assert_true(before - test_job->steps_left < 3000 * (int64_t)heap.count);
}

static void a_pile_passes_the_work_limit_before_it_takes_much_memory(void) {
    Work *work = work_new_child(test_job);
    work->steps_left = 25000000;
    work->arena.limit = 16 << 20;
    assert_int_equal(work_run(work, derive_pile, work), WORK_PAST_STEP_LIMIT);
}

static void outlines_with_no_area_are_faults(void) {
    const Vec2 line[] = {{0, 0}, {1.0 / 3, 1}, {1, 3}}, retraced[] = {{0, 0}, {2, 0}, {2, 2}, {2, 0}, {1, 0}};
    const Vec2 bow[] = {{0, 0}, {2, 2}, {2, 0}, {0, 2}};
    Obstacle obstacles[] = {polygon_obstacle(line, 3, 0), polygon_obstacle(retraced, 5, 0),
                            polygon_obstacle(bow, 4, 0)};
    assert_int_equal(obstacle_fault(PLANE_XY, &obstacles[0]), OBSTACLE_NO_AREA);
    assert_int_equal(obstacle_fault(PLANE_XY, &obstacles[1]), OBSTACLE_NO_AREA);
    assert_int_equal(obstacle_fault(PLANE_XY, &obstacles[2]), OBSTACLE_OK);
    assert_int_equal(obstacle_fault(PLANE_XZ, &obstacles[2]), OBSTACLE_NO_AREA);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(flat_maps_match_brute_force),
        TEST(navmeshes_match_brute_force),
        TEST(an_obstacle_stands_on_the_floor_that_the_bake_picks),
        TEST(touching_towers_leave_no_crack_at_any_angle_or_distance),
        TEST(a_bar_across_a_navmesh_leaves_no_way_along_its_edge),
        TEST(the_order_of_obstacles_changes_nothing),
        TEST(towers_in_a_row_make_one_straight_wall),
        TEST(a_circle_is_covered_closely),
        TEST(obstacles_that_change_nothing_leave_the_stored_map),
        TEST(a_raw_level_keeps_its_radius_from_obstacles_and_cannot_see_through_them),
        TEST(a_heap_of_round_obstacles_costs_only_its_outline),
        TEST(a_pile_passes_the_work_limit_before_it_takes_much_memory),
        TEST(outlines_with_no_area_are_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
