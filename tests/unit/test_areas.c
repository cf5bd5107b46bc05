// Property tests of the areas that a bake gives to triangles, against point-in-polygon tests.
#include "service/nav/bake/bake.h"
#include "service/nav/locate.h"
#include "tests/unit/harness.h"
#include "tests/unit/random_layouts.h"

#include <string.h>

enum { SIZE = 16, MAPS = 40, SAMPLES = 400, STOREY_HEIGHT = 3 };

// The first and the last are equal, and the second has no effect.
static const Area AREAS[] = {{"mud", 3, 0.5}, {"ladder", 1, 1}, {"mud", 2, 0.5}, {"", 4, 1}, {"mud", 3, 0.5}};

static Vec2 any_point(void) {
    double x = random_real(-1, SIZE + 1);
    return (Vec2){x, random_real(-1, SIZE + 1)};
}

// A star-shaped polygon, or a triangle on whole coordinates, whose sides often lie along walls.
static Polygon random_shape(void) {
    Vec2 *points = NEW(test_job, Vec2, 8), centre = any_point();
    bool is_coarse = random_int(0, 1);
    int count = is_coarse ? 3 : random_int(4, 8);
    for (int i = 0; i < count; i++) {
        double angle = i * 2 * M_PI / count;
        points[i] = vec2_along(centre, (Vec2){cos(angle), sin(angle)}, random_real(1, 6));
        if (is_coarse)
            points[i] = (Vec2){rint(points[i].x), rint(points[i].y)};
    }
    return (Polygon){points, count, .may_be_flat = true};
}

static Layout with_areas(Layout layout) {
    layout.area_count = random_int(1, 8);
    LayoutArea *areas = NEW(test_job, LayoutArea, layout.area_count);
    for (int i = 0; i < layout.area_count; i++)
        areas[i] = (LayoutArea){AREAS[random_int(0, COUNT_OF(AREAS) - 1)], random_shape()};
    layout.areas = areas;
    if (!layout.grid.cells)
        return layout;
    uint8_t *cells = NEW(test_job, uint8_t, SIZE * SIZE);
    for (int i = 0; i < SIZE * SIZE; i++)
        cells[i] = (uint8_t)(random_int(0, 1) ? random_int(1, COUNT_OF(AREAS)) : 0);
    layout.grid.areas = cells;
    layout.grid.legend = AREAS;
    layout.grid.legend_count = COUNT_OF(AREAS);
    return layout;
}

// An area applies only at its own height, unless `height` is NAN.
static const Area *expected_area(const Layout *layout, Vec2 point, double height) {
    for (int i = layout->area_count - 1; i >= 0; i--)
        if (polygon_contains(&layout->areas[i].shape, point) &&
            (isnan(height) || layout->areas[i].shape.lowest == height))
            return &layout->areas[i].area;
    int entry = layout->grid.areas ? layout->grid.areas[(int)point.y * SIZE + (int)point.x] : 0;
    return entry > 0 ? &AREAS[entry - 1] : NULL;
}

static void assert_same_area(const Area *found, const Area *expected) {
    assert_int_equal(!found, !expected);
    assert_true(!found || !expected ||
                (strcmp(found->kind, expected->kind) == 0 && found->cost == expected->cost &&
                 found->speed == expected->speed));
}

static const Map *bake(const Layout *layout) {
    return bake_map(test_job, &test_job->arena, layout, &(BakeFault){0});
}

static void each_point_has_the_last_area_that_covers_it_and_its_old_surface(void) {
    Layout (*const draws[])(int) = {random_coarse_outlines, random_clutter, random_noise, random_forest,
                                    random_rooms};
    int covered = 0;
    for (int trial = 0; trial < MAPS * COUNT_OF(draws); trial++) {
        Layout plain = draws[trial % COUNT_OF(draws)](SIZE), layout = with_areas(plain);
        const Map *before = bake(&plain), *map = bake(&layout);
        assert_int_equal(!map, !before);
        for (int i = 0; map && before && i < SAMPLES; i++) {
            Point point = {any_point(), 0};
            int triangle = map_locate(test_job, map, point).triangle;
            Surface surface = map->mesh.surface[triangle];
            assert_int_equal(surface, before->mesh.surface[map_locate(test_job, before, point).triangle]);
            assert_same_area(map_area(map, triangle),
                             surface == SURFACE_WALL ? NULL : expected_area(&layout, point.at, NAN));
            covered += map_area(map, triangle) != NULL;
        }
        assert_true(!map || !before ||
                    (map->island_count == before->island_count && map->area_count < COUNT_OF(AREAS)));
    }
    assert_true(covered > MAPS * SAMPLES);
}

// Three whole storeys, each of many triangles, which simplification would merge but for the areas.
static Layout stacked_floors(void) {
    static const Vec2 SQUARE[] = {{0, 0}, {2, 0}, {2, 2}, {0, 0}, {0, 2}, {2, 2}};
    enum { TILES = SIZE / 2, COUNT = 3 * TILES * TILES * 6 };
    Point *vertices = NEW(test_job, Point, COUNT);
    int *indices = NEW(test_job, int, COUNT);
    for (int i = 0; i < COUNT; i++) {
        int column = i / 6 % TILES, row = i / 6 / TILES % TILES, storey = i / 6 / TILES / TILES;
        vertices[i] = (Point){vec2_along(SQUARE[i % 6], (Vec2){column, row}, 2), STOREY_HEIGHT * storey};
        indices[i] = i;
    }
    return (Layout){.navmesh = {vertices, indices, COUNT, .max_step = DEFAULT_MAX_STEP}};
}

static void an_area_lies_on_the_floor_at_its_height(void) {
    int covered = 0;
    for (int trial = 0; trial < MAPS; trial++) {
        Layout layout = with_areas(stacked_floors());
        LayoutArea *areas = (LayoutArea *)layout.areas;
        for (int i = 0; i < layout.area_count; i++)
            areas[i].shape.lowest = areas[i].shape.highest = STOREY_HEIGHT * random_int(0, 2);
        const Map *map = bake(&layout);
        assert_non_null(map);
        assert_int_equal(map->island_count, 3);
        for (int i = 0; i < SAMPLES; i++) {
            Vec2 at = box_nearest((Box){{0.01, 0.01}, {SIZE - 0.01, SIZE - 0.01}}, any_point());
            Point point = {at, STOREY_HEIGHT * random_int(0, 2)};
            const Area *area = map_area(map, map_locate(test_job, map, point).triangle);
            assert_same_area(area, expected_area(&layout, at, point.height));
            covered += area != NULL;
        }
    }
    assert_true(covered > MAPS * SAMPLES / 20);
}

static void a_navmeshs_triangles_keep_their_own_areas_where_none_is_drawn(void) {
    for (int trial = 0; trial < MAPS / 4; trial++) {
        Layout layout = with_areas(stacked_floors());
        int count = layout.navmesh.index_count / 3, *own = NEW(test_job, int, count);
        for (int i = 0; i < count; i++)
            own[i] = random_int(0, COUNT_OF(AREAS));
        layout.navmesh.areas = own;
        layout.navmesh.legend = AREAS;
        layout.navmesh.legend_count = COUNT_OF(AREAS);
        const Map *map = bake(&layout);
        for (int i = 0; i < count; i++) {
            const Point *corners = &layout.navmesh.vertices[3 * i];
            Vec2 at = vec2_along(vec2_along(vec2_scale(corners[0].at, 0.313), corners[1].at, 0.42),
                                 corners[2].at, 0.267);
            const Area *drawn = expected_area(&layout, at, corners->height);
            assert_same_area(map_area(map, map_locate(test_job, map, (Point){at, corners->height}).triangle),
                             drawn || own[i] == 0 ? drawn : &AREAS[own[i] - 1]);
        }
    }
}

static void one_way_obstacles_leave_the_mesh_as_it_was(void) {
    for (int trial = 0; trial < MAPS; trial++) {
        Layout plain = (trial % 2 ? random_rooms : random_storeys)(SIZE), layout = plain;
        Polygon *obstacles = NEW(test_job, Polygon, ++layout.obstacle_count);
        obstacles[0] = (Polygon){(Vec2[]){{1, 1}, {9, 1}, {9, 1.5}}, 3, SURFACE_WALL, .one_way = true};
        for (int i = 0; i < plain.obstacle_count; i++)
            obstacles[i + 1] = plain.obstacles[i];
        layout.obstacles = obstacles;
        const Map *before = bake(&plain), *map = bake(&layout);
        assert_int_equal(map->one_way_platform_count, 1);
        assert_null(map->area_of);
        assert_int_equal(map->mesh.triangle_count, before->mesh.triangle_count);
        assert_int_equal(map->key, before->key);
    }
}

static void only_a_new_map_is_refused_for_a_link(void) {
    static const uint8_t CELLS[] = {SURFACE_FLOOR, SURFACE_WALL, SURFACE_FLOOR};
    Link links[] = {
        {"over", "", {.position = {0.5, 0.5}}, {.position = {2.5, 0.5}}, .seconds = NAN, .cost = NAN},
        {"into", "", {.position = {0.5, 0.5}}, {.position = {1.75, 0.5}}, .seconds = NAN, .cost = NAN}};
    Layout layout = {
        .grid = {CELLS, 3, 1, .cell_size = {1, 1}}, .links = links, .link_count = 2, .link_reach = 0.2};
    BakeFault fault;
    assert_null(bake_map(test_job, &test_job->arena, &layout, &fault));
    assert_true(fault.kind == BAKE_LINK_TO_OFF_FLOOR && fault.index == 1);
    layout.is_stored = true;
    assert_int_equal(bake(&layout)->link_count, 1);
    layout.link_reach = 0.25;
    assert_true(vec2_equal(bake(&layout)->links[0].to.position, (Vec2){2, 0.5}));
}

static int64_t steps_for_puddles(int side) {
    Layout layout = {.area_count = side * side};
    LayoutArea *areas = NEW(test_job, LayoutArea, layout.area_count);
    for (int i = 0; i < layout.area_count; i++) {
        int row = i / side;
        Vec2 *points = NEW(test_job, Vec2, 3), at = {i % side + random_real(0, 1), row + random_real(0, 1)};
        memcpy(points, (Vec2[]){at, {at.x + 0.9, at.y + 0.1}, {at.x + 0.2, at.y + 0.8}}, 3 * sizeof *points);
        areas[i] = (LayoutArea){AREAS[random_int(0, 3)], {points, .count = 3}};
    }
    layout.areas = areas;
    int64_t steps = test_job->steps_left;
    assert_non_null(bake(&layout));
    return steps - test_job->steps_left;
}

static void the_cost_of_a_bake_grows_with_the_number_of_areas(void) {
    assert_true(steps_for_puddles(64) < 2 * 16 * steps_for_puddles(16));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_point_has_the_last_area_that_covers_it_and_its_old_surface),
        TEST(an_area_lies_on_the_floor_at_its_height),
        TEST(a_navmeshs_triangles_keep_their_own_areas_where_none_is_drawn),
        TEST(one_way_obstacles_leave_the_mesh_as_it_was),
        TEST(only_a_new_map_is_refused_for_a_link),
        TEST(the_cost_of_a_bake_grows_with_the_number_of_areas),
    };
    return cmocka_run_group_tests_name("areas", tests, NULL, NULL);
}
