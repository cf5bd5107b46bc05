// Maps on a coarse grid of coordinates, where nearly everything is in line, touches or overlaps.
#include "service/nav/index/indexer.h"
#include "service/nav/route.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"
#include "tests/unit/harness.h"

enum { SIZE = 12, MAPS = 150 };

static const double RADII[] = {0, 0.01, 0.25, 0.5, 0.7};

static Vec2 coarse_point(double step) {
    int steps = (int)(SIZE / step);
    double x = random_int(0, steps) * step;
    return (Vec2){x, random_int(0, steps) * step};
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
            points[j] = coarse_point(1);
        obstacles[i] = (Polygon){points, random_int(3, 5), random_int(SURFACE_SEE_THROUGH, SURFACE_WALL)};
    }
    return (Layout){.grid = {random_int(0, 1) ? cells : NULL, SIZE, SIZE, 1, {0, 0}},
                    .obstacles = obstacles,
                    .obstacle_count = count};
}

static const Map *random_map(void) {
    for (;;) {
        Layout layout = random_layout();
        BakeFault fault;
        const Map *map = map_bake(test_job, &test_job->arena, &layout, &fault);
        if (map)
            return map;
        assert_int_equal(fault.kind, BAKE_FLAT_OBSTACLE);
    }
}

static void a_mesh_is_whole(void) {
    for (int trial = 0; trial < MAPS; trial++) {
        const Mesh *mesh = &random_map()->mesh;
        int outer_edges = 0;
        for (int edge = 0; edge < 3 * mesh->triangle_count; edge++) {
            assert_int_equal(edge_side(mesh, edge, edge_start(mesh, edge_previous(edge))), 1);
            int twin = mesh->twin[edge];
            outer_edges += twin == NONE;
            assert_true(twin == NONE ||
                        (mesh->twin[twin] == edge && mesh->origin[twin] == mesh->origin[edge_next(edge)]));
        }
        assert_int_equal(outer_edges, 4);
    }
}

static void sight_is_the_same_both_ways(void) {
    int visible = 0;
    for (int trial = 0; trial < MAPS; trial++) {
        const Map *map = random_map();
        for (int i = 0; i < 200; i++) {
            Spot a = map_locate(test_job, map, coarse_point(0.5)),
                 b = map_locate(test_job, map, coarse_point(0.5));
            bool there = trace_line(test_job, &map->mesh, a, b, PASS_EYES);
            assert_int_equal(trace_line(test_job, &map->mesh, b, a, PASS_EYES), there);
            visible += there;
        }
    }
    assert_in_range(visible, MAPS * 20, MAPS * 180);
}

static Vec2 point_with_room(const Map *map, double radius) {
    Router *router = router_new(test_job, map, radius);
    for (int tries = 0; tries < 100; tries++) {
        Route route = router_find_room(router, coarse_point(0.5));
        Vec2 end = route.points[route.count - 1];
        if (route.complete && walls_leave_room(test_job, map, (Segment){end, end}, radius))
            return end;
    }
    return (Vec2){0, 0};
}

static void a_route_is_as_long_both_ways_and_keeps_clear(void) {

    for (int trial = 0; trial < MAPS; trial++) {
        const Map *map = random_map();
        double radius = RADII[trial % COUNT_OF(RADII)];
        Router *router = router_new(test_job, map, radius);
        for (int i = 0; i < 20; i++) {
            // Off the walls even for a point: where two touch, a point on both is on one side only.
            Vec2 a = point_with_room(map, greater(radius, 0.01)),
                 b = point_with_room(map, greater(radius, 0.01));
            Route route = router_find(router, a, b);
            if (route.cramped)
                break;
            for (int j = 1; j < route.count; j++)
                assert_true(
                    walls_leave_room(test_job, map, (Segment){route.points[j - 1], route.points[j]}, radius));
            bool complete = route.complete;
            double length = route_length(route.points, route.count);
            Route back = router_find(router, b, a);
            assert_int_equal(back.complete, complete);
            assert_true(!complete ||
                        fabs(route_length(back.points, back.count) - length) <= 0.002 * radius + 1e-6);
        }
    }
}

static const Index *demand_index(const Map *map, double radius) {
    return indexer_demand(test_job, graph_cache_indexer(graph_cache_take(test_job, map->graphs, radius)));
}

static void a_link_holds_turned_round(void) {
    for (int trial = 0; trial < MAPS; trial++) {
        const Map *map = random_map();
        double radius = RADII[trial % COUNT_OF(RADII)];
        Graph *graph = graph_new(test_job, map, radius, graph_cache_take(test_job, map->graphs, radius));
        Numbering numbering = numbering_of(graph, &test_job->arena);
        Network network = numbering_link_up(graph, &numbering, &(atomic_bool){false});
        for (int stance = 0; stance < network.count; stance++) {
            for (int i = network.start[stance]; i < network.start[stance + 1]; i++) {
                int far = stance_turned(network.links[i].stance), matches = 0;
                for (int j = network.start[far]; j < network.start[far + 1]; j++)
                    matches += network.links[j].stance == stance_turned(stance) &&
                               network.links[j].cost == network.links[i].cost;
                assert_int_equal(matches, 1);
            }
        }
    }
}

// On a vertex, on an edge, in line with corners, anywhere, or very far away.
static Vec2 awkward_point(void) {
    int kind = random_int(0, 20);
    Vec2 point = coarse_point(kind < 5 ? 1 : kind < 13 ? 0.5 : 1e-4);
    return kind < 20 ? point : vec2_scale(vec2_sub(point, (Vec2){6, 6}), 1e6);
}

static void the_index_finds_the_very_route_that_a_search_does(void) {
    int turning = 0;
    for (int trial = 0; trial < MAPS; trial++) {
        const Map *map = random_map();
        double radius = RADII[trial % COUNT_OF(RADII)];
        assert_non_null(demand_index(map, radius));
        Router *indexed = router_new(test_job, map, radius), *searching = router_new(test_job, map, radius);
        router_forgo_index(searching);
        Vec2 to = awkward_point();
        for (int i = 0; i < 200; i++) {
            Vec2 from = awkward_point();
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

static void a_route_costs_the_same_steps_cold_warm_or_indexed(void) {
    for (int trial = 0; trial < MAPS; trial++) {
        const Map *map = random_map();
        Vec2 from = coarse_point(0.5), to = coarse_point(0.5);
        int64_t steps[3];
        for (int run = 0; run < 3; run++) {
            if (run == 2)
                demand_index(map, 0.3);
            int64_t before = test_job->steps_left;
            router_find(router_new(test_job, map, 0.3), from, to);
            steps[run] = before - test_job->steps_left;
        }
        assert_int_equal(steps[0], steps[1]);
        assert_int_equal(steps[0], steps[2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_mesh_is_whole),
        TEST(sight_is_the_same_both_ways),
        TEST(a_route_is_as_long_both_ways_and_keeps_clear),
        TEST(a_link_holds_turned_round),
        TEST(the_index_finds_the_very_route_that_a_search_does),
        TEST(a_route_costs_the_same_steps_cold_warm_or_indexed),
    };
    return cmocka_run_group_tests_name("nav", tests, NULL, NULL);
}
