// Measures picks among places, in-process, against the same query made of Detour's calls.
#include "api/compile/document.h"
#include "service/nav/index/cache.h"
#include "service/nav/line_of_sight.h"
#include "service/tick/tick.h"
#include "tests/bench/baked.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/common.h"
#include "tests/bench/detour_cover.h"
#include "tests/bench/job.h"
#include "tests/bench/pace.h"

#include <stdlib.h>

// The contenders take turns, a batch at a time, so that a busy spell of the machine slows them alike.
enum { BATCH = 250, BATCHES = 8, NEAREST_THREAT = 4, FARTHEST_THREAT = 20, EYE_HEIGHT = 1 };

#define COVER "\"where\": \"not sees(target, it)\", \"score\": \"-it.route_distance\""

typedef struct {
    const char *pick;
    double range;
    double spacing; // of Prowl's lattice, for Detour's; 0 if Detour does not make the query
} Query;

enum { NO_PICK, NEAR_COVER, FAR_COVER, NO_COVER, FLANK, QUERY_COUNT };

static const Query QUERIES[] = {
    [NO_PICK] = {"\"when\": \"false\"", 0, 0},
    [NEAR_COVER] = {COVER, 15, 2},
    [FAR_COVER] = {COVER, 60, 8},
    [NO_COVER] = {"\"where\": \"not sees(target, it) and chance(0)\", \"score\": \"-it.route_distance\"", 15,
                  0},
    [FLANK] = {"\"around\": \"target\", \"where\": \"distance(target, it) > 5 and sees(it, target)\", "
               "\"score\": \"off_facing(target, it) / 10 - it.route_distance\"",
               15, 0},
};

// Sums over all picks. The lengths are of the routes, where both contenders found cover.
typedef struct {
    double seconds, found, length;
} Result;

typedef struct {
    BakedMap baked;
    Detour *detour;
    Trip trips[BATCH]; // from an agent to its threat
    const Query *query;
    double seconds, lengths[BATCH]; // of the last tick
    Result prowl[QUERY_COUNT], peer[QUERY_COUNT];
    double seconds_with_no_pick, seconds_testing_all, found_by_both;
} CoverBench;

static int compare_trips(const void *a, const void *b) {
    const Place *one = &((const Trip *)a)->from, *other = &((const Trip *)b)->from;
    int rows = compare_numbers(floor(one->y / FARTHEST_THREAT), floor(other->y / FARTHEST_THREAT));
    return rows ? rows : compare_numbers(one->x, other->x);
}

// Each agent is in its threat's sight, or its own position would be cover. A tick takes its agents in order
// of position, so Detour gets them sorted too.
static void draw_batch(Faults *faults, void *context) {
    CoverBench *bench = context;
    GridLevel *grid = (GridLevel *)&bench->baked.source->grid;
    for (Trip *trip = bench->trips; trip < bench->trips + BATCH;) {
        *trip = level_random_trip(grid, AGENT_RADIUS + 0.001);
        Point from = place_point(trip->from), to = place_point(trip->to);
        double distance = vec2_distance(from.at, to.at);
        from.height += EYE_HEIGHT;
        to.height += EYE_HEIGHT;
        trip += distance >= NEAREST_THREAT && distance <= FARTHEST_THREAT &&
                line_of_sight_between(faults->work, bench->baked.map, from, to);
    }
    qsort(bench->trips, BATCH, sizeof *bench->trips, compare_trips);
}

static const Catalog *catalog_for(Faults *faults, const Query *query) {
    const char *monster =
        work_format(faults->work,
                    "{\"radius\": %g, \"brain\": {\"do\": \"sequence\", \"children\": ["
                    "{\"do\": \"pick\", \"as\": \"spot\", \"among\": \"places\", \"within\": %g, %s},"
                    "{\"do\": \"emit\", \"event\": \"found\", \"amount\": \"spot.route_distance\"}, {\"do\": "
                    "\"idle\"}]}}",
                    AGENT_RADIUS, query->range, query->pick);
    Catalog *catalog = catalog_hold(faults->work, catalog_new(1));
    catalog_put(
        faults->work, catalog,
        document_compile(faults, NULL, KIND_MONSTER, &(DocumentSource){"m", .body = bytes_of_text(monster)}));
    return catalog;
}

// Each agent makes one pick. Its cost is what that adds to the tick.
static void run_tick(Faults *faults, void *context) {
    CoverBench *bench = context;
    Work *work = faults->work;
    const Map *map = bench->baked.map;
    const Catalog *catalog = catalog_for(faults, bench->query);
    Snapshot snapshot = {map,
                         TICK_SECONDS,
                         .agents = NEW(work, PostedAgent, BATCH),
                         .targets = NEW(work, Body, BATCH),
                         .agent_count = BATCH,
                         .target_count = BATCH};
    for (int i = 0; i < BATCH; i++) {
        Point from = place_point(bench->trips[i].from), to = place_point(bench->trips[i].to);
        snapshot.targets[i] =
            (Body){work_format(work, "p%d", i), .position = world_of(map->plane, to.at, to.height),
                   .facing = world_of(map->plane, vec2_direction(to.at, from.at), 0), .hp = NAN, .index = i};
        snapshot.agents[i] =
            (PostedAgent){{work_format(work, "%d", i), .position = world_of(map->plane, from.at, from.height),
                           .hp = NAN, .is_agent = true, .index = i},
                          "m",
                          .target = snapshot.targets[i].id};
        bench->lengths[i] = INFINITY;
    }
    snapshot_sort(work, &snapshot);
    if (faults->count > 0)
        return;
    double before = clock_thread_seconds();
    Reply reply = tick(work, NULL, catalog, &snapshot);
    bench->seconds = clock_thread_seconds() - before;
    for (const Event *event = reply.events.items; event < reply.events.items + reply.events.count; event++)
        if (event->has_amount)
            bench->lengths[strtol(event->source, NULL, 10)] = event->amount;
}

static double run_detour(CoverBench *bench, bool tests_all, double lengths[BATCH]) {
    double before = clock_thread_seconds();
    for (int i = 0; i < BATCH; i++)
        lengths[i] =
            detour_cover(bench->detour, &(CoverQuery){bench->trips[i].from, bench->trips[i].to, AGENT_RADIUS,
                                                      bench->query->range, bench->query->spacing, tests_all});
    return clock_thread_seconds() - before;
}

static void take_turns(CoverBench *bench, int number) {
    Result *prowl = &bench->prowl[number], *peer = &bench->peer[number];
    bench->query = &QUERIES[number];
    job_time("a pick", run_tick, bench);
    prowl->seconds += bench->seconds;
    double lengths[BATCH] = {0};
    if (number != NO_PICK)
        prowl->seconds -= bench->seconds_with_no_pick;
    else
        bench->seconds_with_no_pick = bench->seconds;
    if (bench->query->spacing > 0)
        peer->seconds += run_detour(bench, false, lengths);
    if (number != NEAR_COVER)
        return;
    for (int i = 0; i < BATCH; i++) {
        prowl->found += bench->lengths[i] < INFINITY;
        peer->found += lengths[i] < INFINITY;
        if (bench->lengths[i] + lengths[i] < INFINITY) {
            bench->found_by_both++;
            prowl->length += bench->lengths[i];
            peer->length += lengths[i];
        }
    }
    bench->seconds_testing_all += run_detour(bench, true, lengths);
}

static void print_row(const CoverBench *bench) {
    const Result *prowl = &bench->prowl[NEAR_COVER], *peer = &bench->peer[NEAR_COVER];
    double each = 1e6 / BATCH / BATCHES, percent = 100.0 / BATCH / BATCHES;
    printf(
        "| %-15s | %.1f | %.1f | %.2f | %.0f | %.0f%%, %.0f%% | %.1f, %.1f | %.1f | %.0f | %.0f | %.0f |\n",
        map_label(bench->baked.source).text, each * prowl->seconds, each * peer->seconds,
        prowl->seconds / peer->seconds, each * bench->seconds_testing_all, percent * prowl->found,
        percent * peer->found, prowl->length / bench->found_by_both, peer->length / bench->found_by_both,
        each * bench->prowl[FAR_COVER].seconds, each * bench->peer[FAR_COVER].seconds,
        each * bench->prowl[NO_COVER].seconds, each * bench->prowl[FLANK].seconds);
}

void bench_cover(const BenchOptions *options) {
    printf("A pick among places, in µs of CPU. Cover is within 15, except where it says 60.\n\n");
    print_heading(
        "Map | Cover | Detour | Ratio | Detour, testing all | Found by Prowl, Detour | Route in Prowl, "
        "Detour | Within 60 | Detour | None passes | Flank");
    BenchMap map;
    for (int next = 0; maps_next(&map, options, &next); map_free(&map)) {
        CoverBench *bench = allocate(1, sizeof *bench);
        baked_open(&bench->baked, &map);
        index_cache_fill(bench->baked.map->index_cache);
        bench->detour = detour_new(&map);
        for (int batch = 0; batch < BATCHES; batch++) {
            job_time("drawing threats", draw_batch, bench);
            for (int number = 0; number < QUERY_COUNT; number++)
                take_turns(bench, number);
        }
        print_row(bench);
        detour_free(bench->detour);
        baked_close(&bench->baked);
        free(bench);
    }
}
