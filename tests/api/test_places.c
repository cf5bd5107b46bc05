// A pick of cover against brute force, on seeded random maps with random bodies, ranges, threats, doors and
// obstacles. PROWL_TEST_SEEDS runs more maps, and PROWL_TEST_FIRST_SEED runs others.
#include "api/compile/document.h"
#include "api/wire/json/parse.h"
#include "service/nav/bake/bake.h"
#include "service/nav/floors.h"
#include "service/nav/level/collision_mesh.h"
#include "service/nav/line_of_sight.h"
#include "service/nav/routing/router.h"
#include "service/tick/tick.h"
#include "tests/unit/harness.h"
#include "tests/unit/random_layouts.h"

#include <stdlib.h>

enum { USUAL_SEEDS = 5, TRIALS_PER_MAP = 8, STEPS_IN_RANGE = 32, POSTED_OBSTACLES = 4 };

#define EYE_HEIGHT 1.6
#define BODY_HEIGHT 2.0
#define FULL_TURN 6.283185307179586

// A flow field's routes are not proved to be within 5% of the shortest.
#define MAX_EXCESS 0.05
#define MAX_EXCESS_AMONG_OBSTACLES 0.12

// Shares of the trials, which allow none with the usual seeds. A sliver of cover at the edge of the range may
// be missed, and no place follows the shadows that a ledge casts on another storey.
#define MAX_LONG_ROUTES 0.01
#define MAX_MISSED 0.001
#define MAX_MISSED_AMONG_LEDGES 0.01

// See router_estimate_length.
enum { SLACK_RADII = 4 };

static const char MONSTER[] =
    "{\"radius\": %.17g, \"height\": 2, \"senses\": {\"eye_height\": 1.6},"
    " \"brain\": {\"do\": \"sequence\", \"children\": ["
    "{\"do\": \"pick\", \"as\": \"cover\", \"among\": \"places\", \"within\": %.17g,"
    " \"where\": \"not sees(target, it)\", \"score\": \"-it.route_distance\"},"
    "{\"do\": \"emit\", \"event\": \"0\", \"amount\": \"cover.x\"},"
    "{\"do\": \"emit\", \"event\": \"1\", \"amount\": \"cover.y\"},"
    "{\"do\": \"emit\", \"event\": \"2\", \"amount\": \"cover.z\"},"
    "{\"do\": \"emit\", \"event\": \"3\", \"amount\": \"cover.route_distance\"},"
    "{\"do\": \"idle\"}]}}";

typedef struct {
    int with_cover, missed, long_routes, faults;
} Tally;

typedef struct {
    int seed, number;
    Snapshot snapshot;
    const Map *map; // with the snapshot's doors and obstacles
    Router *router;
    double radius, range;
    Point start;
    Placement threat;
} Trial;

static bool fits(const Trial *trial, Point point) {
    const Map *map = trial->map;
    Spot spot = map_locate(test_job, map, point);
    if (map_is_navmesh(map))
        return map_is_floor(map, spot) && fabs(spot.height - point.height) < 1e-6;
    for (const Wall *wall = map->walls; wall < map->walls + map->wall_count; wall++)
        if (wall_stands(map, wall) && sqrt(segment_distance_sq(wall->line, point.at)) < trial->radius - 1e-6)
            return false;
    return map_is_floor(map, spot);
}

// A point that is `offset` from the centre of a body.
static bool is_seen(const Trial *trial, Point centre, Vec2 offset) {
    const Map *map = trial->map;
    Point point = {vec2_add(centre.at, offset), centre.height};
    for (int i = 1; map->collision && i <= 5; i++) {
        Point eye = {trial->threat.point.at, trial->threat.point.height + EYE_HEIGHT};
        if (collision_line_is_open(test_job, map->collision, eye,
                                   (Point){point.at, point.height + i * BODY_HEIGHT / 5}))
            return true;
    }
    if (map_is_navmesh(map) && !map->collision)
        point.height = floors_follow(test_job, map, map_locate(test_job, map, centre), point.at).height;
    Placement part = {point, map_locate(test_job, map, point), 0, BODY_HEIGHT, true};
    return !map->collision && line_of_sight(test_job, map, &trial->threat, EYE_HEIGHT, &part);
}

static bool is_hidden(const Trial *trial, Point centre, double radius, int rays) {
    for (int i = 0; i <= rays; i++) {
        Vec2 outward = {cos(i * FULL_TURN / rays), sin(i * FULL_TURN / rays)};
        if (is_seen(trial, centre, vec2_scale(outward, i == 0 ? 0 : radius)))
            return false;
    }
    return true;
}

static double shortest_route(const Trial *trial, Point to) {
    Route route = router_find_shortest(trial->router, trial->start, to);
    return route.complete ? route_length(route.points, route.count) : INFINITY;
}

// Returns the distance to the nearest cover on a fine lattice, or infinity.
static double search_for_cover(const Trial *trial, Point *found) {
    double nearest = INFINITY, step = trial->range / STEPS_IN_RANGE;
    PointList floors = {0};
    for (int i = 0; i < 4 * STEPS_IN_RANGE * STEPS_IN_RANGE; i++) {
        int column = i % (2 * STEPS_IN_RANGE) - STEPS_IN_RANGE,
            row = i / (2 * STEPS_IN_RANGE) - STEPS_IN_RANGE;
        Point point = {vec2_along(trial->start.at, (Vec2){column + 0.37, row + 0.61}, step), 0};
        floors.count = 0;
        if (map_is_navmesh(trial->map))
            floors_list_at(test_job, trial->map, point.at, &floors);
        else
            PUSH(test_job, &floors, point);
        for (int floor = 0; floor < floors.count; floor++) {
            point = floors.items[floor];
            double distance = point_distance(point, trial->start);
            if (distance < min_of(nearest, trial->range) && is_hidden(trial, point, trial->radius, 8) &&
                fits(trial, point) && shortest_route(trial, point) < INFINITY &&
                is_hidden(trial, point, trial->radius, 360)) {
                nearest = distance;
                *found = point;
            }
        }
    }
    return nearest;
}

static bool pick_cover(Trial *trial, Point *cover, double *route_distance) {
    Faults faults = {.work = test_job};
    DocumentSource source = {
        "m", .body = bytes_of_text(work_format(test_job, MONSTER, trial->radius, trial->range))};
    Catalog *catalog = catalog_hold(test_job, catalog_new(1));
    parse_allocate_from(test_job);
    catalog_put(test_job, catalog, document_compile(&faults, NULL, KIND_MONSTER, &source));
    assert_int_equal(faults.count, 0);
    Plane plane = trial->map->plane;
    Point threat = trial->threat.point;
    PostedAgent agent = {
        {"a", .position = world_of(plane, trial->start.at, trial->start.height), .hp = NAN, .is_agent = true},
        "m",
        .target = "p"};
    Body target = {"p", .position = world_of(plane, threat.at, threat.height), .hp = NAN};
    Snapshot snapshot = trial->snapshot;
    snapshot.agents = &agent;
    snapshot.targets = &target;
    snapshot.agent_count = snapshot.target_count = 1;
    snapshot_sort(test_job, &snapshot);
    Reply reply = tick(test_job, NULL, catalog, &snapshot);
    double amounts[4] = {NAN};
    for (const Event *event = reply.events.items; event < reply.events.items + reply.events.count; event++)
        if (event->has_amount)
            amounts[event->name[0] - '0'] = event->amount;
    *cover = point_of(plane, (Vec3){amounts[0], amounts[1], amounts[2]});
    *route_distance = amounts[3];
    return !isnan(amounts[0]);
}

// Returns 1 if it does not hold.
static int report_unless(bool holds, const char *fault, const Trial *trial, Point place) {
    if (!holds)
        print_error("%s: seed %d, trial %d, radius %g, range %g, from (%g, %g, %g), threat (%g, %g, %g), "
                    "place (%g, %g, %g)\n",
                    fault, trial->seed, trial->number, trial->radius, trial->range, trial->start.at.x,
                    trial->start.at.y, trial->start.height, trial->threat.point.at.x,
                    trial->threat.point.at.y, trial->threat.point.height, place.at.x, place.at.y,
                    place.height);
    return !holds;
}

// On a navmesh or a raw level a few rays stand for the body, so there only its centre is sure to be hidden.
static void check_cover(const Trial *trial, Point cover, double route_distance, Tally *tally) {
    const Map *map = trial->map;
    double shortest = shortest_route(trial, cover),
           excess = trial->snapshot.obstacle_count > 0 ? MAX_EXCESS_AMONG_OBSTACLES : MAX_EXCESS;
    Placement body = placement_of(test_job, map, cover, trial->radius, BODY_HEIGHT);
    bool is_covered = !line_of_sight(test_job, map, &trial->threat, EYE_HEIGHT, &body) &&
                      (map_is_navmesh(map) || is_hidden(trial, cover, 0.999 * trial->radius, 360));
    tally->long_routes += route_distance > (1 + MAX_EXCESS) * shortest + 1e-6;
    tally->faults +=
        report_unless(fits(trial, cover), "no room", trial, cover) +
        report_unless(is_covered, "in sight", trial, cover) +
        report_unless(point_distance(cover, trial->start) <= trial->range + 1e-6, "too far", trial, cover) +
        report_unless(route_distance >= 0.99 * shortest - 1e-6 &&
                          route_distance <= (1 + excess) * shortest +
                                                SLACK_RADII * map_clearance(map, trial->radius) + 1e-6,
                      "wrong route_distance", trial, cover);
}

static bool draw_point(const Trial *trial, int size, Point *point) {
    for (int tries = 0; tries < 100; tries++) {
        double step = random_int(0, 3) ? 1e-4 : 0.5;
        point->at.x = quantize(step * random_int(0, (int)(size / step)));
        point->at.y = quantize(step * random_int(0, (int)(size / step)));
        point->height = map_is_navmesh(trial->map) ? random_real(0, 6) : 0;
        point->height = quantize(map_locate(test_job, trial->map, *point).height);
        if (fits(trial, *point))
            return true;
    }
    return false;
}

static void change_map(Trial *trial, int size) {
    Snapshot *snapshot = &trial->snapshot;
    snapshot->closed_doors = NEW(test_job, const char *, snapshot->map->door_count + 1);
    for (int door = 0; door < snapshot->map->door_count; door++)
        if (random_int(0, 2) == 0)
            snapshot->closed_doors[snapshot->closed_door_count++] = snapshot->map->doors[door].id;
    snapshot->obstacles = NEW(test_job, Obstacle, POSTED_OBSTACLES);
    snapshot->obstacle_count = random_int(0, 3) ? 0 : POSTED_OBSTACLES;
    for (Obstacle *post = snapshot->obstacles; post < snapshot->obstacles + snapshot->obstacle_count;
         post++) {
        Vec2 at = {.x = random_real(0, size)};
        at.y = random_real(0, size);
        *post = (Obstacle){.position = world_of(snapshot->map->plane, at, 0), .has_position = true};
        post->radius = random_real(0.3, 1.5);
        post->see_through = random_int(0, 2) == 0;
    }
    MapChanges changes = snapshot_map_changes(snapshot);
    trial->map = map_view(test_job, &changes, NULL);
}

// The agent starts in sight. Every other trial then cuts the range to just past the nearest cover.
static void run_trial(Trial *trial, int size, Tally *tally) {
    change_map(trial, size);
    trial->radius = random_int(0, 3) ? random_real(0.1, 1) : 0.5;
    trial->range = random_real(2, size);
    trial->router = router_new(test_job, trial->map, trial->radius);
    int tries = 0;
    Point threat, found, cover;
    do {
        if (++tries > 50 || !draw_point(trial, size, &trial->start) || !draw_point(trial, size, &threat))
            return;
        trial->threat = placement_of(test_job, trial->map, threat, DEFAULT_RADIUS, BODY_HEIGHT);
    } while (!is_seen(trial, trial->start, (Vec2){0, 0}));
    double nearest = search_for_cover(trial, &found), route_distance;
    if (nearest < INFINITY && trial->number % 2)
        trial->range = nearest + random_real(0, 2 * trial->radius);
    bool is_picked = pick_cover(trial, &cover, &route_distance);
    if (is_picked)
        check_cover(trial, cover, route_distance, tally);
    if (nearest < INFINITY) {
        tally->with_cover++;
        tally->missed += report_unless(is_picked, "missed cover", trial, found);
    }
}

static int number_from_environment(const char *name, int otherwise) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : otherwise;
}

static void check_maps(Layout (*draw)(int), int size, double missable) {
    int first = number_from_environment("PROWL_TEST_FIRST_SEED", 0),
        count = number_from_environment("PROWL_TEST_SEEDS", USUAL_SEEDS);
    Tally tally = {0};
    for (int seed = first; seed < first + count; seed++) {
        random_seed(seed);
        Layout layout;
        BakeFault fault;
        const Map *map;
        while (layout = draw(size), !(map = bake_map(test_job, &test_job->arena, &layout, &fault)))
            assert_true(fault.kind == BAKE_FLAT_OBSTACLE || fault.kind == BAKE_FLAT_DOOR);
        for (int number = 0; number < TRIALS_PER_MAP; number++)
            run_trial(&(Trial){seed, number, .snapshot = {map, .dt = 0.1}}, size, &tally);
        arena_release(&test_job->arena);
    }
    print_message(
        "%d maps: brute force found cover %d times; the pick missed %d, and %d routes were 5%% long\n", count,
        tally.with_cover, tally.missed, tally.long_routes);
    assert_int_equal(tally.faults, 0);
    assert_true(tally.missed <= missable * tally.with_cover);
    assert_true(tally.long_routes <= MAX_LONG_ROUTES * tally.with_cover);
    assert_true(tally.with_cover > count);
}

static void add_quad(PointList *corners, Point a, Point b, Point c, Point d) {
    const Point triangles[] = {a, b, c, a, c, d};
    for (int i = 0; i < COUNT_OF(triangles); i++)
        PUSH(test_job, corners, triangles[i]);
}

// A raw level: blocks at any angle on flat ground. Some are too low to hide a body.
static Layout random_blocks(int size) {
    PointList corners = {0};
    add_quad(&corners, (Point){{0, 0}, 0}, (Point){{size, 0}, 0}, (Point){{size, size}, 0},
             (Point){{0, size}, 0});
    for (int count = random_int(1, 8); count > 0; count--) {
        double angle = random_real(0, FULL_TURN), height = random_int(0, 2) ? 3 : 1;
        Vec2 at = {.x = random_real(0, size)}, side = {cos(angle), sin(angle)};
        at.y = random_real(0, size);
        double lengths[2] = {random_real(0.3, 6)};
        lengths[1] = random_real(0.3, 2);
        Point top[4];
        for (int i = 0; i < 4; i++, side = vec2_left(side)) {
            Vec2 next = vec2_along(at, side, lengths[i % 2]);
            top[i] = (Point){at, height};
            add_quad(&corners, (Point){at, 0}, (Point){next, 0}, (Point){next, height}, top[i]);
            at = next;
        }
        add_quad(&corners, top[0], top[1], top[2], top[3]);
    }
    int *indices = NEW(test_job, int, corners.count);
    for (int i = 0; i < corners.count; i++)
        indices[i] = i;
    return (Layout){.level = {corners.items, indices, corners.count, corners.count, DEFAULT_BUILD}};
}

static Layout random_clutter_with_fences(int size) {
    Layout layout = random_clutter(size);
    Polygon *obstacles = COPY_TO(test_job, &test_job->arena, layout.obstacles, layout.obstacle_count);
    for (int i = 0; i < layout.obstacle_count; i += 2)
        obstacles[i].surface = SURFACE_SEE_THROUGH;
    layout.obstacles = obstacles;
    return layout;
}

static void among_coarse_outlines(void) {
    check_maps(random_coarse_outlines, 12, MAX_MISSED);
}

static void among_clutter(void) {
    check_maps(random_clutter, 20, MAX_MISSED);
}

static void among_fences(void) {
    check_maps(random_clutter_with_fences, 30, MAX_MISSED);
}

static void in_noise(void) {
    check_maps(random_noise, 14, MAX_MISSED);
}

static void in_a_forest(void) {
    check_maps(random_forest, 40, MAX_MISSED);
}

static void in_rooms(void) {
    check_maps(random_rooms, 26, MAX_MISSED);
}

static void on_a_navmesh_of_steps(void) {
    check_maps(random_steps, 12, MAX_MISSED_AMONG_LEDGES);
}

static void on_a_navmesh_of_storeys(void) {
    check_maps(random_storeys, 14, MAX_MISSED_AMONG_LEDGES);
}

static void on_a_raw_level(void) {
    check_maps(random_blocks, 20, MAX_MISSED);
}

// An argument picks tests by name, with * and ? as wildcards.
int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        TEST(among_coarse_outlines), TEST(among_clutter),
        TEST(among_fences),          TEST(in_noise),
        TEST(in_a_forest),           TEST(in_rooms),
        TEST(on_a_navmesh_of_steps), TEST(on_a_navmesh_of_storeys),
        TEST(on_a_raw_level),
    };
    parse_setup();
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests_name("places", tests, NULL, NULL);
}
