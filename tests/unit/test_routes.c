// The router against brute force, on seeded random maps with random radii and closed doors: clearance,
// completeness and length. PROWL_TEST_SEEDS runs more maps, and PROWL_TEST_FIRST_SEED runs others.
#include "service/nav/bake/bake.h"
#include "service/nav/doors.h"
#include "service/nav/index/cache.h"
#include "service/nav/locate.h"
#include "service/nav/routing/router.h"
#include "tests/unit/harness.h"
#include "tests/unit/random_layouts.h"
#include "tests/unit/reference_routes.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_SEEDS = 12, BODIES_PER_MAP = 3, MAX_SPOTS = 10 };

#define MAX_MEAN_EXCESS 0.01
#define MAX_EXCESS 0.05
#define LENGTH_SLACK 1e-5

// How much longer than an arc the polyline round it may be.
#define ARC_EXCESS 0.009

typedef enum { BY_SEARCH, WITH_INDEX, EXACTLY, MODE_COUNT } Mode;

static const char *const MODE_NAMES[] = {"by search", "with the index", "exactly"};

typedef struct {
    int turning, unreachable; // of the pairs of spots
    int faults;
    double excess[MODE_COUNT], worst[MODE_COUNT];
} Tally;

// One body on one map, with one set of closed doors.
typedef struct {
    int seed, body;
    const Map *map, *unindexed; // two bakes of one layout
    double radius;
    Reference *reference;
    Spot spots[MAX_SPOTS];
    int spot_count;
    const double *lengths;
    Tally *tally;
    bool has_failed;
} Trial;

typedef struct {
    Trial *trial;
    const char *how;
    int from, to;
} Query;

static double shortest_of(Query query) {
    return query.trial->lengths[query.from * query.trial->spot_count + query.to];
}

// Reports the first fault of each trial.
static void expect(bool holds, const char *fault, Query query, double length) {
    Trial *trial = query.trial;
    if (holds || trial->has_failed)
        return;
    Spot from = trial->spots[query.from], to = trial->spots[query.to];
    print_error("%s, %s: seed %d, body %d, radius %.17g, %s, from (%.10g, %.10g, %g) to (%.10g, %.10g, %g): "
                "length %.9g, shortest %.9g\n",
                fault, query.how, trial->seed, trial->body, trial->radius,
                trial->map->opened ? "some doors closed" : "doors open", from.position.x, from.position.y,
                from.height, to.position.x, to.position.y, to.height, length, shortest_of(query));
    trial->has_failed = true;
    trial->tally->faults++;
}

static double length_of(Route route) {
    double length = 0;
    for (int i = 1; i < route.count; i++)
        length += vec2_distance(route.points[i - 1].at, route.points[i].at);
    return length;
}

// How much longer than its tangents and arcs a route may be.
static double rounding_of(Route route, double radius) {
    double turned = 0;
    for (int i = 2; i < route.count; i++) {
        Vec2 in = vec2_sub(route.points[i - 1].at, route.points[i - 2].at),
             out = vec2_sub(route.points[i].at, route.points[i - 1].at);
        turned += atan2(fabs(vec2_cross(in, out)), vec2_dot(in, out));
    }
    return ARC_EXCESS * radius * turned + LENGTH_SLACK;
}

// A point's routes are exact, as for /routes.
static bool is_exact_in(Mode mode, const Trial *trial) {
    return mode == EXACTLY || (mode == WITH_INDEX && trial->radius == 0);
}

static Route find(Router *router, Mode mode, Query query) {
    return (is_exact_in(mode, query.trial) ? router_find_shortest : router_find)(
        router, spot_point(query.trial->spots[query.from]), spot_point(query.trial->spots[query.to]));
}

static void check_partial_route(Query query, Route route) {
    Trial *trial = query.trial;
    Point goal = spot_point(trial->spots[query.to]);
    double gap = point_distance(route.points[route.count - 1], goal);
    // On a navmesh, the end is nearest only among the floor's edges and the floor in line with the goal.
    for (int i = 0; !map_is_navmesh(trial->map) && i < trial->spot_count; i++)
        expect(shortest_of((Query){trial, NULL, query.from, i}) == INFINITY ||
                   gap <= point_distance(spot_point(trial->spots[i]), goal) + LENGTH_SLACK,
               "ends too far from the goal", query, length_of(route));
}

static void check_route(Query query, Mode mode, Route route) {
    Trial *trial = query.trial;
    const Spot *start = &trial->spots[query.from], *goal = &trial->spots[query.to];
    double shortest = shortest_of(query), length = length_of(route);
    // A goal where two floors touch is reached from either.
    bool is_reachable = shortest < INFINITY;
    bool ends_at_goal = vec2_distance(route.points[route.count - 1].at, goal->position) <= TOLERANCE;
    expect(route.complete || !is_reachable, "not found", query, length);
    expect(!route.cramped && (ends_at_goal || !route.complete), "wrong status", query, length);
    expect(reference_allows(trial->reference, *start, route.points, route.count, is_reachable ? goal : NULL),
           "hits a wall", query, length);
    if (!is_reachable) {
        expect(!route.complete || (trial->radius == 0 && !map_is_navmesh(trial->map)), "found", query,
               length);
        check_partial_route(query, route);
        return;
    }
    bool is_exact = is_exact_in(mode, trial);
    expect(length >= shortest - LENGTH_SLACK, "too short", query, length);
    expect(length <= (is_exact ? shortest + rounding_of(route, trial->radius)
                               : (1 + MAX_EXCESS) * shortest + LENGTH_SLACK),
           "too long", query, length);
    if (shortest > vec2_distance(start->position, goal->position) + LENGTH_SLACK) {
        trial->tally->turning += mode == EXACTLY;
        trial->tally->excess[mode] += length / shortest - 1;
        trial->tally->worst[mode] = max_of(trial->tally->worst[mode], length / shortest - 1);
    }
}

static void check_distances(Query query, Router *router) {
    Spot from = query.trial->spots[query.from], to = query.trial->spots[query.to];
    double shortest = shortest_of(query);
    double limit = shortest < INFINITY ? (1 + ARC_EXCESS) * shortest + LENGTH_SLACK : 1e6;
    double distance = router_distance(router, spot_point(from), spot_point(to), limit);
    expect(distance >= shortest - LENGTH_SLACK && (distance <= limit || shortest == INFINITY),
           "wrong distance", query, distance);
    if (shortest == INFINITY)
        return;
    double least =
        router_least_distance(query.trial->map, from.triangle, from.position, to.triangle, to.position);
    expect(least <= shortest + LENGTH_SLACK, "lower bound too high", query, least);
}

static bool routes_equal(Route one, Route other) {
    return one.complete == other.complete && one.count == other.count &&
           memcmp(one.points, other.points, (size_t)one.count * sizeof *one.points) == 0;
}

static void check_every_pair(Trial *trial) {
    Router *routers[MODE_COUNT], *unindexed = router_new(test_job, trial->unindexed, trial->radius);
    // On a map that no index suits, every route is searched.
    Map *searched = COPY_TO(test_job, &test_job->arena, trial->map, 1);
    searched->index_cache = index_cache_new(test_job, &test_job->arena, &(Map){.corner_count = INT_MAX});
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        routers[mode] = router_new(test_job, mode == BY_SEARCH ? searched : trial->map, trial->radius);
    for (int pair = 0; pair < trial->spot_count * trial->spot_count; pair++) {
        Query query = {trial, NULL, pair % trial->spot_count, pair / trial->spot_count};
        trial->tally->unreachable += shortest_of(query) == INFINITY;
        for (int mode = MODE_COUNT - 1; mode >= 0; mode--) {
            query.how = MODE_NAMES[mode];
            Route route = find(routers[mode], (Mode)mode, query);
            check_route(query, (Mode)mode, route);
            if (mode == WITH_INDEX)
                expect(routes_equal(route, find(unindexed, WITH_INDEX, query)), "differs with no index",
                       query, length_of(route));
            // A router that has served other routes must answer as a new router does.
            if (mode == BY_SEARCH && pair % 7 == 0)
                expect(routes_equal(route,
                                    find(router_new(test_job, searched, trial->radius), BY_SEARCH, query)),
                       "differs on a new router", query, length_of(route));
        }
        check_distances(query, routers[BY_SEARCH]);
    }
}

// Half the width of the gap between a corner and a wall near it.
static double radius_of_a_gap(const Map *map) {
    for (int tries = 0; map->corner_count > 0 && tries < 10000; tries++) {
        Vec2 corner = map->corners[random_int(0, map->corner_count - 1)].spot.position;
        double gap = sqrt(segment_distance_sq(map->walls[random_int(0, map->wall_count - 1)].line, corner));
        if (gap > 0.1 && gap < 2.5)
            return gap / 2;
    }
    return 0.5;
}

// A point, any size, or a body that only just fits through some gaps or only just does not.
static double random_radius(const Map *map, int body) {
    if (body == 0 || map_is_navmesh(map))
        return 0;
    if (body == 1)
        return random_int(0, 7) ? random_real(0.05, 1.2) : pow(10, random_real(-5, -1));
    double radius = random_int(0, 2) ? radius_of_a_gap(map) : 0.5;
    return radius + 1e-5 * random_int(-1, 1);
}

// Anywhere, or on a vertex or an edge, or in line with corners, or touching a wall.
static Point random_place(const Trial *trial, int size) {
    double step = (double[]){1, 0.5, 1e-4, 1e-4}[random_int(0, 3)];
    Vec2 at = {.x = step * random_int(0, (int)(size / step))};
    at.y = step * random_int(0, (int)(size / step));
    if (trial->radius > 0 && trial->map->wall_count > 0 && random_int(0, 5) == 0) {
        Segment wall = trial->map->walls[random_int(0, trial->map->wall_count - 1)].line;
        at = vec2_quantize(vec2_along(segment_nearest(wall, at), vec2_left_normal(wall.from, wall.to),
                                      trial->radius * (random_int(0, 1) ? 1 : 1.005)));
    }
    return (Point){at, map_is_navmesh(trial->map) ? random_real(0, 6) : 0};
}

static void choose_spots(Trial *trial, int size) {
    for (int tries = 0; tries < 20 * MAX_SPOTS && trial->spot_count < MAX_SPOTS; tries++) {
        Point place = random_place(trial, size);
        // The router locates the spot's own point, which on a border may be in another triangle.
        Spot first = map_locate(test_job, trial->map, place),
             spot = map_locate(test_job, trial->map, spot_point(first));
        if (spots_equal(first, spot) && lattice_equal(spot.exact, lattice_of(place.at)) &&
            reference_fits(trial->reference, spot))
            trial->spots[trial->spot_count++] = spot;
    }
}

static void close_random_doors(Trial *trial) {
    const Map *map = trial->map;
    bool *is_closed = NEW(test_job, bool, map->door_count + 1);
    const char **ids = NEW(test_job, const char *, map->door_count + 1);
    int count = 0;
    double share = random_int(0, 2) ? random_real(0, 1) : 0;
    for (int door = 0; door < map->door_count; door++)
        if ((is_closed[door] = random_real(0, 1) < share))
            ids[count++] = map->doors[door].id;
    trial->reference = reference_new(test_job, map, is_closed, trial->radius);
    trial->map = doors_close(test_job, map, ids, count);
    trial->unindexed = doors_close(test_job, trial->unindexed, ids, count);
}

static void check_map(Layout (*draw)(int), int size, int seed, Tally *tally) {
    random_seed(seed);
    Layout layout;
    BakeFault fault;
    const Map *map;
    while (layout = draw(size), !(map = bake_map(test_job, &test_job->arena, &layout, &fault)))
        assert_true(fault.kind == BAKE_FLAT_OBSTACLE || fault.kind == BAKE_FLAT_DOOR);
    const Map *unindexed = bake_map(test_job, &test_job->arena, &layout, &fault);
    index_cache_fill(map->index_cache);
    for (int body = 0; body < BODIES_PER_MAP; body++) {
        Trial trial = {seed, body, map, unindexed, random_radius(map, body), .tally = tally};
        close_random_doors(&trial);
        choose_spots(&trial, size);
        trial.lengths = reference_lengths(trial.reference, trial.spots, trial.spot_count);
        check_every_pair(&trial);
    }
    arena_release(&test_job->arena);
}

static int number_from_environment(const char *name, int otherwise) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : otherwise;
}

static void check_maps(Layout (*draw)(int), int size, int usual_count) {
    int first = number_from_environment("PROWL_TEST_FIRST_SEED", 0),
        seeds = number_from_environment("PROWL_TEST_SEEDS", USUAL_SEEDS);
    int count = (usual_count * seeds + USUAL_SEEDS - 1) / USUAL_SEEDS;
    Tally tally = {0};
    for (int seed = first; seed < first + count; seed++)
        check_map(draw, size, seed, &tally);
    print_message("%d maps of size %d: %d routes that turn, and %d out of reach\n", count, size,
                  tally.turning, tally.unreachable);
    for (Mode mode = 0; mode < EXACTLY; mode++)
        print_message("  %s: %.3f%% long on average, and %.2f%% at worst\n", MODE_NAMES[mode],
                      100 * tally.excess[mode] / tally.turning, 100 * tally.worst[mode]);
    assert_int_equal(tally.faults, 0);
    assert_true(tally.turning > 20 * count);
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        assert_true(tally.excess[mode] <= MAX_MEAN_EXCESS * tally.turning);
}

static void among_coarse_outlines(void) {
    check_maps(random_coarse_outlines, 12, 36);
}

static void among_clutter(void) {
    check_maps(random_clutter, 20, 12);
}

static void in_noise(void) {
    check_maps(random_noise, 14, 12);
}

static void in_a_forest(void) {
    check_maps(random_forest, 24, 6);
}

static void in_rooms(void) {
    check_maps(random_rooms, 26, 8);
}

static void on_a_navmesh_of_steps(void) {
    check_maps(random_steps, 12, 18);
}

static void on_a_navmesh_of_storeys(void) {
    check_maps(random_storeys, 14, 8);
}

// Only a long route has a weighted heuristic.
static void across_wide_clutter(void) {
    check_maps(random_clutter, 60, 1);
}

static void across_wide_noise(void) {
    check_maps(random_noise, 40, 1);
}

static void across_a_wide_forest(void) {
    check_maps(random_forest, 80, 1);
}

static void across_many_rooms(void) {
    check_maps(random_rooms, 72, 1);
}

static void across_wide_storeys(void) {
    check_maps(random_storeys, 40, 1);
}

// An argument picks tests by name, with * and ? as wildcards.
int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        TEST(among_coarse_outlines),
        TEST(among_clutter),
        TEST(in_noise),
        TEST(in_a_forest),
        TEST(in_rooms),
        TEST(on_a_navmesh_of_steps),
        TEST(on_a_navmesh_of_storeys),
        TEST(across_wide_clutter),
        TEST(across_wide_noise),
        TEST(across_a_wide_forest),
        TEST(across_many_rooms),
        TEST(across_wide_storeys),
    };
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests_name("routes", tests, NULL, NULL);
}
