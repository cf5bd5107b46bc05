// Property tests of the mesh, sight and routes. The random maps use coarse coordinates, so that nearly
// everything is collinear, touches or overlaps.
#include "service/nav/bake/bake.h"
#include "service/nav/floors.h"
#include "service/nav/index/cache.h"
#include "service/nav/index/graph.h"
#include "service/nav/locate.h"
#include "service/nav/routing/router.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"
#include "tests/unit/harness.h"

enum { SIZE = 12, MAPS = 150 };

static const double RADII[] = {0, 0.01, 0.25, 0.5, 0.7};

static Point coarse_point(double step) {
    int steps = (int)(SIZE / step);
    double x = random_int(0, steps) * step;
    return (Point){{x, random_int(0, steps) * step}, 0};
}

static Layout random_layout(void) {
    uint8_t *cells = NEW(test_job, uint8_t, SIZE * SIZE);
    for (int i = 0; i < SIZE * SIZE; i++)
        cells[i] =
            (uint8_t)(random_int(0, 9) == 0 ? random_int(SURFACE_SEE_THROUGH, SURFACE_WALL) : SURFACE_FLOOR);
    int count = random_int(1, 6);
    Polygon *obstacles = NEW(test_job, Polygon, count);
    for (int i = 0; i < count; i++) {
        Vec2 *points = NEW(test_job, Vec2, 5);
        for (int j = 0; j < 5; j++)
            points[j] = coarse_point(1).at;
        obstacles[i] =
            (Polygon){points, random_int(3, 5), .surface = random_int(SURFACE_SEE_THROUGH, SURFACE_WALL)};
    }
    return (Layout){.grid = {random_int(0, 1) ? cells : NULL, SIZE, SIZE, .cell_size = {1, 1}},
                    .obstacles = obstacles,
                    .obstacle_count = count};
}

// A sheet of steps with holes, and loose triangles that slope through it.
static Layout random_navmesh(void) {
    PointList vertices = {0};
    for (int cell = 0; cell < SIZE * SIZE / 4; cell++) {
        int column = cell % (SIZE / 2), row = cell / (SIZE / 2), kind = random_int(0, 6);
        static const Vec2 SQUARE[] = {{0, 0}, {2, 0}, {2, 2}, {0, 0}, {0, 2}, {2, 2}};
        for (int i = 0; kind > 0 && i < COUNT_OF(SQUARE); i++)
            PUSH(test_job, &vertices,
                 (Point){vec2_along(SQUARE[i], (Vec2){column, row}, 2), kind < 3 ? 0.4 * kind : 0});
    }
    for (int i = 3 * random_int(0, 5); i > 0; i--)
        PUSH(test_job, &vertices, (Point){coarse_point(1).at, random_int(0, 3)});
    int *indices = NEW(test_job, int, vertices.count);
    for (int i = 0; i < vertices.count; i++)
        indices[i] = i;
    Layout layout = random_layout();
    return (Layout){.navmesh = {vertices.items, indices, vertices.count, .max_step = DEFAULT_MAX_STEP},
                    .obstacles = layout.obstacles,
                    .obstacle_count = random_int(0, 1)};
}

static const Map *random_map_of(Layout (*draw)(void)) {
    for (;;) {
        Layout layout = draw();
        BakeFault fault;
        const Map *map = bake_map(test_job, &test_job->arena, &layout, &fault);
        if (map)
            return map;
        assert_int_equal(fault.kind, BAKE_FLAT_OBSTACLE);
    }
}

static const Map *random_map(void) {
    return random_map_of(random_int(0, 2) ? random_layout : random_navmesh);
}

static void triangles_wind_left_and_twins_match(void) {
    for (int trial = 0; trial < MAPS; trial++) {
        const Mesh *mesh = &random_map()->mesh;
        int outer_edges = 0;
        for (int edge = 0; edge < 3 * mesh->triangle_count; edge++) {
            assert_int_equal(edge_side(mesh, edge, edge_start(mesh, edge_previous(edge))), 1);
            int twin = mesh->twin[edge];
            outer_edges += twin == NONE;
            assert_true(twin == NONE || (mesh->twin[twin] == edge &&
                                         lattice_equal(edge_start(mesh, twin), edge_end(mesh, edge))));
        }
        assert_true(mesh->heights || outer_edges == 4);
    }
}

static void sight_is_the_same_both_ways(void) {
    int visible = 0;
    for (int trial = 0; trial < MAPS; trial++) {
        const Map *map = random_map_of(random_layout);
        for (int i = 0; i < 200; i++) {
            Spot a = map_locate(test_job, map, coarse_point(0.5)),
                 b = map_locate(test_job, map, coarse_point(0.5));
            bool there = trace_line(test_job, &map->mesh, a, b, PASS_SIGHT);
            assert_int_equal(trace_line(test_job, &map->mesh, b, a, PASS_SIGHT), there);
            visible += there;
        }
    }
    assert_int_in_range(visible, MAPS * 20, MAPS * 180);
}

static Point point_with_room(const Map *map, double radius) {
    Router *router = router_new(test_job, map, radius);
    for (int tries = 0; tries < 100; tries++) {
        Route route = router_find_room(router, coarse_point(0.5));
        Point end = route.points[route.count - 1];
        if (route.complete && walls_are_clear(test_job, map, (Segment){end.at, end.at}, radius))
            return end;
    }
    return (Point){0};
}

static void a_route_is_as_long_both_ways_and_keeps_clear(void) {
    for (int trial = 0; trial < MAPS; trial++) {
        const Map *map = random_map_of(random_layout);
        double radius = RADII[trial % COUNT_OF(RADII)];
        Router *router = router_new(test_job, map, radius);
        for (int i = 0; i < 20; i++) {
            // Even a point starts clear of the walls, since a point where two walls touch is on only one side
            // of them.
            Point a = point_with_room(map, max_of(radius, 0.01)),
                  b = point_with_room(map, max_of(radius, 0.01));
            Route route = router_find_shortest(router, a, b);
            if (route.cramped)
                break;
            for (int j = 1; j < route.count; j++)
                assert_true(walls_are_clear(test_job, map,
                                            (Segment){route.points[j - 1].at, route.points[j].at}, radius));
            bool complete = route.complete;
            double length = route_length(route.points, route.count);
            Route back = router_find_shortest(router, b, a);
            assert_int_equal(back.complete, complete);
            // The two ways may cut a tight arc into polylines that differ by one step, which is 0.0026 radii.
            assert_true(!complete ||
                        fabs(route_length(back.points, back.count) - length) <= 0.003 * radius + 1e-6);
        }
    }
}

static void a_route_on_a_navmesh_is_as_long_both_ways_and_can_be_followed(void) {
    int legs = 0, strays = 0;
    for (int trial = 0; trial < MAPS; trial++) {
        const Map *map = random_map_of(random_navmesh);
        Router *router = router_new(test_job, map, 0);
        for (int i = 0; i < 50; i++) {
            Spot ends[2];
            for (int end = 0; end < 2; end++)
                ends[end] = map_locate(test_job, map, (Point){coarse_point(1.01e-4).at, random_real(0, 3)});
            if (!map_is_floor(map, ends[0]) || !map_is_floor(map, ends[1]))
                continue;
            Route back = router_find_shortest(router, spot_point(ends[1]), spot_point(ends[0]));
            double length = route_length(back.points, back.count);
            Route route = router_find_shortest(router, spot_point(ends[0]), spot_point(ends[1]));
            assert_int_equal(route.complete,
                             map_island(map, ends[0].triangle) == map_island(map, ends[1].triangle));
            if (!route.complete)
                continue;

            assert_float_equal(route_length(route.points, route.count), length, 1e-5);
            for (int j = 1; j < route.count; j++) {
                Point from = route.points[j - 1], to = route.points[j];
                Spot walker =
                    map_follow(test_job, map, from, to, vec2_along(from.at, vec2_sub(to.at, from.at), 0.5));
                legs++;
                strays += fabs(floors_follow(test_job, map, walker, to.at).height - to.height) >
                          2 * DEFAULT_MAX_STEP;
            }
        }
    }
    assert_true(legs > MAPS * 20);
    // A leg that runs exactly through the point where two floors part may be followed onto the wrong one.
    assert_int_in_range(strays, 0, legs / 1000);
}

static void graph_edges_are_symmetric(void) {
    for (int trial = 0; trial < MAPS; trial++) {
        const Map *map = random_map();
        Sectors sectors = sectors_build(test_job, &test_job->arena, map);
        atomic_bool unwanted = false;
        Graph graph = graph_build(test_job, map, &sectors, &unwanted);
        for (int vertex = 0; vertex < graph.vertex_count; vertex++) {
            for (int i = graph.start[vertex]; i < graph.start[vertex + 1]; i++) {
                int far = vertex_reversed(graph.edges[i].vertex), matches = 0;
                for (int j = graph.start[far]; j < graph.start[far + 1]; j++)
                    matches += graph.edges[j].vertex == vertex_reversed(vertex) &&
                               graph.edges[j].cost == graph.edges[i].cost;
                assert_true(matches > 0);
            }
        }
    }
}

// A point on a vertex, on an edge, in line with corners, anywhere, or very far away.
static Point awkward_point(void) {
    int kind = random_int(0, 20);
    Point point = coarse_point(kind < 5 ? 1 : kind < 13 ? 0.5 : 1e-4);
    return kind < 20 ? point : (Point){vec2_scale(vec2_sub(point.at, (Vec2){6, 6}), 1e6), 0};
}

// Bakes the map twice, and builds an index for only the first copy.
static void bake_twins(Layout (*draw)(void), const Map *twins[2]) {
    Layout layout;
    BakeFault fault;
    do {
        layout = draw();
        twins[0] = bake_map(test_job, &test_job->arena, &layout, &fault);
    } while (!twins[0]);
    twins[1] = bake_map(test_job, &test_job->arena, &layout, &fault);
    index_cache_fill(twins[0]->index_cache);
    assert_non_null(index_cache_open(test_job, twins[0]->index_cache));
}

static void the_index_finds_the_very_route_that_a_search_does(void) {
    int turning = 0;
    for (int trial = 0; trial < MAPS; trial++) {
        const Map *maps[2];
        bake_twins(random_int(0, 2) ? random_layout : random_navmesh, maps);
        double radius = RADII[trial % COUNT_OF(RADII)];
        Router *indexed = router_new(test_job, maps[0], radius);
        Point to = awkward_point();
        for (int i = 0; i < 200; i++) {
            // Searches start a build of the index, and the second copy should go without.
            index_cache_clear(maps[1]->index_cache);
            Router *searching = router_new(test_job, maps[1], radius);
            Point from = awkward_point();
            to = random_int(0, 1) ? to : awkward_point();
            Route found = router_find(indexed, from, to), wanted = router_find(searching, from, to);
            assert_int_equal(found.complete, wanted.complete);
            assert_int_equal(found.count, wanted.count);
            assert_memory_equal(found.points, wanted.points, (size_t)found.count * sizeof *found.points);
            turning += found.count > 2;
        }
    }
    assert_true(turning > MAPS * 100);
}

static void the_grid_misses_no_wall(void) {
    for (int trial = 0; trial < MAPS; trial++) {
        const Map *map = random_map();
        for (int i = 0; i < 300; i++) {
            Vec2 from = awkward_point().at;
            Segment way = {from, i % 2 ? awkward_point().at : vec2_along(from, coarse_point(1e-4).at, 0.02)};
            double radius = random_real(0.01, i % 3 ? 0.5 : 2), nearest = INFINITY;
            int within = 0;
            for (const Wall *wall = map->walls; wall < map->walls + map->wall_count; wall++) {
                within += segments_within(way, wall->line, radius - TOLERANCE);
                nearest = min_of(nearest, vec2_distance(segment_nearest(wall->line, from), from));
            }
            assert_int_equal(walls_are_clear(test_job, map, way, radius), within == 0);
            assert_true(walls_distance(test_job, map, from) <= nearest + TOLERANCE);
            WallScan scan;
            wall_scan_begin(&scan, test_job, map, way, radius - TOLERANCE);
            while (wall_scan_next(&scan))
                within--;
            assert_int_equal(within, 0);
        }
    }
}

static Vec2 place_along(Route route, double distance) {
    for (int i = 1; i < route.count; i++) {
        Vec2 from = route.points[i - 1].at, leg = vec2_sub(route.points[i].at, from);
        if (distance < vec2_length(leg))
            return vec2_along(from, leg, distance / vec2_length(leg));
        distance -= vec2_length(leg);
    }
    return route.points[route.count - 1].at;
}

static void a_resumed_route_goes_where_the_whole_one_does(void) {
    int resumed = 0, steps = 0;
    for (int trial = 0; trial < MAPS; trial++) {
        const Map *map = random_map_of(random_layout);
        double radius = max_of(RADII[trial % COUNT_OF(RADII)], 1e-5), run = 0.07;
        Router *whole = router_new(test_job, map, radius), *router = router_new(test_job, map, radius);
        for (int i = 0; i < 10; i++) {
            Point from = point_with_room(map, radius), to = point_with_room(map, radius);
            Route route = router_find(whole, from, to), part;
            RouteCursor cursor;
            if (!route.complete || !router_make_cursor(whole, route, &cursor))
                continue;
            double length = route_length(route.points, route.count);
            for (int step = 1; (step + 1) * run < length; step++) {
                ResumeQuery here = {
                    {place_along(route, step * run), 0}, to, to.at, run, .max_offset = radius + 1e-3};
                steps++;
                // A cursor holds only the first part of a route.
                if (!router_resume(router, &cursor, &here, &part))
                    break;
                resumed++;
                // From part way round an arc, the polyline takes other steps. Its length is 0.9% over the
                // arc's.
                assert_true(vec2_distance(place_along(part, run), place_along(route, (step + 1) * run)) <
                            (ARC_REACH - 1) * radius + 1e-7);
                assert_true(fabs(route_length(part.points, part.count) - (length - step * run)) <
                            0.009 * 2 * M_PI * radius + 1e-7);
            }
        }
    }
    assert_true(steps > MAPS * 100 && resumed > 0.95 * steps);
}

static void no_forged_cursor_leads_into_a_wall(void) {
    int resumed = 0;
    for (int trial = 0; trial < MAPS; trial++) {
        const Map *map = random_map_of(random_layout);
        double radius = max_of(RADII[trial % COUNT_OF(RADII)], 1e-5);
        Router *router = router_new(test_job, map, radius);
        for (int i = 0; i < 500; i++) {
            Point from = coarse_point(1e-4), goal = coarse_point(0.5);
            if (!map_is_floor(map, map_locate(test_job, map, from)))
                continue;
            ResumeQuery here = {from,
                                goal,
                                goal.at,
                                random_real(0.01, 3),
                                walls_distance(test_job, map, from.at),
                                .max_offset = SIZE};
            RouteCursor forged = {
                .count = random_int(0, 3), random_int(0, 1), random_int(0, 1), .rest = random_real(0, SIZE)};
            for (int turn = 0; turn < forged.count; turn++)
                forged.turns[turn] =
                    random_int(0, 9) && map->corner_count > 0
                        ? 2 * map->corners[random_int(0, map->corner_count - 1)].edge + random_int(0, 1)
                        : random_int(0, 8 * map->mesh.triangle_count);
            Route route;
            if (!router_resume(router, &forged, &here, &route))
                continue;
            resumed++;
            double walked = 0;
            for (int j = 1; walked < here.run; j++) {
                assert_true(j < route.count);
                walked = min_of(route_length(route.points, j + 1), here.run);
                assert_true(walls_are_clear(test_job, map,
                                            (Segment){route.points[j - 1].at, place_along(route, walked)},
                                            radius - TOLERANCE));
            }
        }
    }
    assert_true(resumed > MAPS * 20);
}

// The rooms' doorways are 2 wide. The first room has pillars, and so more triangles than any other.
static int64_t steps_to_cross_rooms(int rooms, double radius) {
    enum { PITCH = 12 };
    int size = PITCH * rooms + 1;
    uint8_t *cells = NEW(test_job, uint8_t, size * size);
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++) {
            bool is_wall = (x % PITCH == 0 && y % PITCH / 2 != 3) || (y % PITCH == 0 && x % PITCH / 2 != 3);
            bool is_pillar = x < PITCH && y < PITCH && x % 4 == 0 && y % 4 == 0;
            cells[y * size + x] = is_wall || is_pillar ? SURFACE_WALL : SURFACE_FLOOR;
        }
    BakeFault fault;
    const Map *map = bake_map(test_job, &test_job->arena,
                              &(Layout){.grid = {cells, size, size, .cell_size = {1, 1}}}, &fault);
    int64_t before = test_job->steps_left;
    Route route = router_find(router_new(test_job, map, radius), (Point){{6.5, 6.5}, 0},
                              (Point){{size - 6.5, size - 6.5}, 0});
    assert_true(!route.complete && route.end.x < PITCH && route.end.y < PITCH);
    return before - test_job->steps_left;
}

static void a_body_that_is_shut_in_does_not_scan_the_whole_map(void) {
    assert_true(steps_to_cross_rooms(24, 1.1) < 2 * steps_to_cross_rooms(6, 1.1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(triangles_wind_left_and_twins_match),
        TEST(sight_is_the_same_both_ways),
        TEST(a_route_is_as_long_both_ways_and_keeps_clear),
        TEST(a_route_on_a_navmesh_is_as_long_both_ways_and_can_be_followed),
        TEST(graph_edges_are_symmetric),
        TEST(the_index_finds_the_very_route_that_a_search_does),
        TEST(the_grid_misses_no_wall),
        TEST(a_resumed_route_goes_where_the_whole_one_does),
        TEST(no_forged_cursor_leads_into_a_wall),
        TEST(a_body_that_is_shut_in_does_not_scan_the_whole_map),
    };
    return cmocka_run_group_tests_name("nav", tests, NULL, NULL);
}
