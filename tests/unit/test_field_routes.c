// Routes from a flow field against brute force, on seeded random maps: among a request's obstacles, and over
// areas and links. PROWL_TEST_SEEDS runs more maps, and PROWL_TEST_FIRST_SEED runs others.
#include "service/nav/bake/bake.h"
#include "service/nav/locate.h"
#include "service/nav/map_view.h"
#include "service/nav/routing/router.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"
#include "tests/unit/harness.h"
#include "tests/unit/random_layouts.h"
#include "tests/unit/reference_costs.h"
#include "tests/unit/reference_routes.h"

#include <stdlib.h>

enum { USUAL_SEEDS = 12, SIZE = 16, SPOTS = 8, MAX_TRIES = 1000 };

#define MAX_MEAN_EXCESS 0.01
#define MAX_EXCESS 0.05
#define SLACK 1e-5

typedef struct {
    int seed, routes, faults;
    double excess, worst;
} Tally;

static int setting(const char *name, int otherwise) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : otherwise;
}

static void expect(Tally *tally, bool holds, const char *fault, Route route, Spot goal, double radius) {
    if (holds)
        return;
    if (tally->faults++ < 20)
        print_error("%s: seed %d, radius %g, from (%.10g, %.10g) to (%.10g, %.10g)\n", fault, tally->seed,
                    radius, route.points[0].at.x, route.points[0].at.y, goal.position.x, goal.position.y);
}

static void expect_near(Tally *tally, double found, double best, Route route, Spot goal, double radius) {
    expect(tally, found <= best * (1 + MAX_EXCESS) + SLACK,
           work_format(test_job, "%g against %g", found, best), route, goal, radius);
    tally->routes++;
    tally->excess += max_of(found - best, 0) / (best + SLACK);
    tally->worst = max_of(tally->worst, (found - best) / (best + SLACK));
}

static void run_seeds(void (*trial)(Tally *)) {
    Tally tally = {0};
    int first = setting("PROWL_TEST_FIRST_SEED", 0);
    for (tally.seed = first; tally.seed < first + setting("PROWL_TEST_SEEDS", USUAL_SEEDS); tally.seed++) {
        Work *outer = test_job, *own = work_new_child(outer);
        own->steps_left = INT64_MAX / 2;
        own->escape = outer->escape;
        test_job = own;
        random_seed(tally.seed);
        trial(&tally);
        test_job = outer;
        arena_release(&own->arena);
    }
    print_message("%d routes: %.3f%% over on average, %.2f%% at worst; %d faults\n", tally.routes,
                  100 * tally.excess / tally.routes, 100 * tally.worst, tally.faults);
    assert_int_equal(tally.faults, 0);
    assert_true(tally.excess <= MAX_MEAN_EXCESS * tally.routes);
}

static const Map *bake(const Layout *layout) {
    BakeFault fault;
    return bake_map(test_job, &test_job->arena, layout, &fault);
}

static double random_radius(void) {
    return (double[]){0, 0.1, 0.25, 0.4, 0.5, random_real(0.05, 0.8)}[random_int(0, 5)];
}

// A box on whole coordinates, a thin strip, or a star at any angle.
static Vec2 *random_shape(double most, bool is_tiled, int *count) {
    Vec2 centre = {random_real(0, SIZE), random_real(0, SIZE)}, *points = NEW(test_job, Vec2, 8);
    int style = is_tiled ? 0 : random_int(0, 3);
    double turn = style == 0 ? 0 : random_real(0, 2 * M_PI);
    Vec2 along = {cos(turn), sin(turn)}, half = {random_real(most / 2, 2 * most), random_real(0.1, 0.6)};
    if (style == 0) {
        half = (Vec2){random_int(1, (int)(2 * most)) / 2.0, random_int(1, (int)(2 * most)) / 2.0};
        centre = vec2_add((Vec2){rint(centre.x), rint(centre.y)}, half);
    }
    *count = style < 2 ? 4 : random_int(3, 8);
    for (int i = 0; i < *count; i++) {
        double angle = turn + 2 * M_PI * i / *count;
        points[i] = style < 2
                        ? vec2_along(vec2_along(centre, along, i % 3 == 0 ? -half.x : half.x),
                                     vec2_left(along), i < 2 ? -half.y : half.y)
                        : vec2_along(centre, (Vec2){cos(angle), sin(angle)}, random_real(most / 3, most));
    }
    return points;
}

static MapChanges random_obstacles(const Map *map, int most) {
    int count = random_int(1, most);
    Obstacle *obstacles = NEW(test_job, Obstacle, count);
    for (Obstacle *obstacle = obstacles; obstacle < obstacles + count; obstacle++) {
        const Vec2 *outline = random_shape(1, false, &obstacle->point_count);
        Vec3 *points = NEW(test_job, Vec3, obstacle->point_count);
        for (int i = 0; i < obstacle->point_count; i++)
            points[i] = world_of(map->plane, outline[i], 0);
        obstacle->points = points;
        if (random_int(0, 3) == 0)
            *obstacle =
                (Obstacle){.position = points[0], .has_position = true, .radius = random_real(0.2, 1)};
    }
    return (MapChanges){map, obstacles, .obstacle_count = count};
}

// Returns false if there seems to be no room. On a flat map, the spot is a point of the reference's lattice.
static bool random_spot(const Map *map, double radius, Spot *spot) {
    for (int i = 0; i < MAX_TRIES; i++) {
        Vec2 at = {(double)random_int(0, SIZE * POINTS_PER_UNIT) / POINTS_PER_UNIT,
                   (double)random_int(0, SIZE * POINTS_PER_UNIT) / POINTS_PER_UNIT};
        *spot = map_locate(
            test_job, map,
            (Point){at, map_is_navmesh(map) ? random_real(map->floors.lowest, map->floors.highest) : 0});
        if (map_is_floor(map, *spot) &&
            walls_are_clear(test_job, map, (Segment){at, at}, map_clearance(map, radius) + 0.01))
            return true;
    }
    return false;
}

static void try_obstacles(Tally *tally) {
    static Layout (*const LAYOUTS[])(int) = {random_clutter,         random_forest,  random_rooms,
                                             random_coarse_outlines, random_storeys, random_noise};
    Layout layout = LAYOUTS[tally->seed % COUNT_OF(LAYOUTS)](SIZE);
    const Map *stored = bake(&layout);
    if (!stored)
        return;
    MapChanges changes = random_obstacles(stored, 20);
    const Map *map = map_view(test_job, &changes, NULL);
    double radius = map_clearance(map, random_radius());
    Spot spots[SPOTS];
    for (int i = 0; i < SPOTS; i++)
        if (!random_spot(map, radius, &spots[i]))
            return;
    Reference *reference = reference_new(test_job, map, NEW(test_job, bool, map->door_count), radius);
    const double *lengths = reference_lengths(reference, spots, SPOTS);
    Router *router = router_new(test_job, map, radius);
    // The first route to each goal is by A*, and the others share a field.
    for (int to = 0; to < SPOTS; to++) {
        for (int from = 0; from < SPOTS; from++) {
            Route route = router_find(router, spot_point(spots[from]), spot_point(spots[to]));
            double shortest = lengths[from * SPOTS + to];
            expect(tally, route.complete == (shortest < INFINITY), "wrong status", route, spots[to], radius);
            expect(tally,
                   reference_allows(reference, spots[from], route.points, route.count,
                                    route.complete ? &spots[to] : NULL),
                   "hits a wall", route, spots[to], radius);
            if (route.complete && route.count > 2)
                expect_near(tally, route_length(route.points, route.count), shortest, route, spots[to],
                            radius);
        }
    }
}

static void routes_among_obstacles_are_clear_and_nearly_the_shortest(void) {
    run_seeds(try_obstacles);
}

static const char *const KINDS[] = {"mud", "water", "lava", "jump"};

static void add_random_areas(Layout *layout) {
    bool is_tiled = layout->grid.cells && random_int(0, 1);
    layout->area_count = random_int(0, is_tiled ? 20 : 7);
    LayoutArea *areas = NEW(test_job, LayoutArea, layout->area_count);
    for (int i = 0; i < layout->area_count; i++) {
        areas[i].area = (Area){KINDS[random_int(0, 2)], (double[]){1, 1.2, 2, 3, 5, 20}[random_int(0, 5)], 1};
        areas[i].shape.points =
            random_shape(random_real(2, is_tiled ? 4 : 6), is_tiled, &areas[i].shape.count);
    }
    layout->areas = areas;
}

static void add_random_links(Layout *layout, const Map *map, double radius) {
    int count = random_int(-2, 5);
    Link *links = NEW(test_job, Link, count > 0 ? count : 0);
    for (Link *link = links; link < links + count; link++) {
        *link = (Link){work_format(test_job, "link %d", layout->link_count), KINDS[random_int(2, 3)],
                       .one_way = random_int(0, 1), .seconds = NAN,
                       .cost = random_int(0, 1) ? NAN : random_real(0, 10)};
        if (!random_spot(map, radius, &link->from) || !random_spot(map, radius, &link->to) ||
            spots_equal(link->from, link->to))
            break;
        layout->link_count++;
    }
    layout->links = links;
}

// Returns the route's cost by the reference's own measure.
static double check_legs(Tally *tally, const CostReference *reference, const Map *map,
                         const QueryFilter *filter, double radius, Route route, Spot goal) {
    double cost = 0;
    for (int i = 1, links = 0; i < route.count; i++) {
        Segment leg = {route.points[i - 1].at, route.points[i].at};
        if (!route_has_link_at(route, i - 1)) {
            expect(tally,
                   walls_are_clear(test_job, map, leg, radius - SLACK) &&
                       (radius == 0 ||
                        trace_line(test_job, &map->mesh, map_locate(test_job, map, route.points[i - 1]),
                                   map_locate(test_job, map, route.points[i]), PASS_WALK)),
                   "hits a wall or a forbidden area", route, goal, radius);
            cost += cost_reference_line(reference, leg.from, leg.to);
            continue;
        }
        const Link *link = route.links[links++].link;
        bool is_forward =
                 vec2_distance(leg.from, link->from.position) + vec2_distance(leg.to, link->to.position) <
                 SLACK,
             is_back =
                 vec2_distance(leg.to, link->from.position) + vec2_distance(leg.from, link->to.position) <
                 SLACK;
        expect(tally, (is_forward || (is_back && !link->one_way)) && !filter_forbids(filter, link->kind),
               "takes a link the wrong way", route, goal, radius);
        cost +=
            filter_cost(filter, link->kind, isnan(link->cost) ? vec2_distance(leg.from, leg.to) : link->cost);
    }
    return cost;
}

static void try_costs(Tally *tally) {
    static Layout (*const LAYOUTS[])(int) = {random_clutter, random_forest, random_rooms};
    static const Vec2 SQUARE[] = {{0, 0}, {SIZE, 0}, {SIZE, SIZE}, {0, SIZE}};
    int style = tally->seed % (COUNT_OF(LAYOUTS) + 2);
    Layout layout = style < COUNT_OF(LAYOUTS) ? LAYOUTS[style](SIZE)
                                              : (Layout){.bounds = {SQUARE, .count = style % 2 * 4}};
    add_random_areas(&layout);
    QueryFilter filter = {&(KindCost){"water", random_real(1, 4)}, &KINDS[2], random_int(0, 1),
                          .forbidden_count = random_int(0, 1)};
    double radius = random_radius();
    MapChanges changes = {.stored = bake(&layout)};
    if (!changes.stored)
        return;
    if (random_int(0, 1))
        changes = random_obstacles(changes.stored, 6);
    add_random_links(&layout, map_view(test_job, &changes, &filter), radius);
    changes.stored = bake(&layout);
    const Map *map = map_view(test_job, &changes, &filter);
    Spot spots[SPOTS];
    for (int i = 0; i < SPOTS; i++)
        if (!random_spot(map, radius, &spots[i]))
            return;
    CostReference *reference = cost_reference_new(test_job, &layout, map, &filter, radius, SIZE);
    double cheapest[SPOTS][SPOTS];
    for (int from = 0; from < SPOTS; from++) {
        cost_reference_search(reference, spots[from].position);
        for (int to = 0; to < SPOTS; to++)
            cheapest[from][to] = cost_reference_to(reference, spots[to].position);
    }
    Router *router = router_new_filtered(test_job, map, radius, &filter, NULL);
    for (int to = 0; to < SPOTS; to++) {
        for (int from = 0; from < SPOTS; from++) {
            Route route = router_find(router, spot_point(spots[from]), spot_point(spots[to]));
            double cost = check_legs(tally, reference, map, &filter, radius, route, spots[to]);
            expect(tally, route.complete || cheapest[from][to] == INFINITY, "not found", route, spots[to],
                   radius);
            expect(tally, fabs(router_cost(router, route) - cost) <= 1e-3 * (1 + cost), "misreports its cost",
                   route, spots[to], radius);
            if (route.complete && from != to && cheapest[from][to] < INFINITY)
                expect_near(tally, cost, cheapest[from][to], route, spots[to], radius);
        }
    }
}

static void routes_over_areas_and_links_are_legal_and_nearly_the_cheapest(void) {
    run_seeds(try_costs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(routes_among_obstacles_are_clear_and_nearly_the_shortest),
        TEST(routes_over_areas_and_links_are_legal_and_nearly_the_cheapest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
