// Measures routes in-process and over HTTP, against Detour on the same trips.
#include "api/base/limits.h"
#include "api/compile/document.h"
#include "api/wire/json/parse.h"
#include "service/nav/bake/bake.h"
#include "service/nav/index/cache.h"
#include "service/nav/routing/router.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/detour.h"
#include "tests/bench/service.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The contenders take turns, a batch at a time, so that a busy spell of the machine slows them alike.
enum { BATCH = 1000, BATCHES = 20, WARM_UP_BATCHES = 10 };

#define BODY_RADIUS 0.4

static const char *const MAPS[] = {"arena",   "den312d", "den520d", "lak303d",
                                   "ost003d", "brc202d", "orz100d", "Aftershock"};

typedef struct {
    Work work;
    const char *name;
    const Map *map;
    GridLevel level;
    Detour *detour;
    ServiceProcess *service;
    double radius;
    Trip trips[BATCH];
    int trip_count;
    double lengths[BATCH];
} RouteBench;

// In seconds, summed over the batches.
typedef struct {
    double detour, in_process, over_http;
    double detour_worst; // the largest ratio of Detour's length to Prowl's
} RouteTotals;

static void bake(void *context) {
    RouteBench *bench = context;
    Faults faults = {.work = &bench->work};
    DocumentSource source = {
        .format = "movingai", .parameters = "{}", .body = {bench->level.text, strlen(bench->level.text)}};
    bench->map = map_compile(&faults, &bench->work.arena, &source);
    if (bench->map)
        index_cache_fill(bench->map->index_cache);
}

static void find_routes(void *context) {
    Work *work = ((void **)context)[0];
    RouteBench *bench = ((void **)context)[1];
    Router *router = router_new(work, bench->map, bench->radius);
    router_use_index(router);
    for (int i = 0; i < bench->trip_count; i++) {
        Trip trip = bench->trips[i];
        Route route =
            router_find(router, (Point){{trip.from_x, trip.from_y}, 0}, (Point){{trip.to_x, trip.to_y}, 0});
        bench->lengths[i] = route.complete ? route_length(route.points, route.count) : INFINITY;
    }
}

// Routes the batch in a Work of its own, as a request does.
static double time_in_process(RouteBench *bench) {
    double before = clock_thread_seconds();
    Work work = {.arena = {.limit = TICK_MEMORY_LIMIT}, .steps_left = TICK_STEP_LIMIT};
    if (work_run(&work, find_routes, (void *[]){&work, bench}) != WORK_DONE)
        die(bench->name, "a batch was refused");
    arena_release(&work.arena);
    return clock_thread_seconds() - before;
}

static void run_batch(RouteBench *bench, RouteTotals *totals) {
    bench->trip_count = BATCH;
    for (int i = 0; i < BATCH; i++)
        bench->trips[i] = level_random_trip(&bench->level, max_of(bench->radius, 0.01));
    totals->in_process += time_in_process(bench);
    totals->over_http += service_time_routes(bench->service, bench->trips, BATCH, bench->radius);
    double before = clock_thread_seconds();
    for (int i = 0; i < BATCH; i++) {
        double length = detour_route(bench->detour, bench->trips[i]);
        if (length < 0 || bench->lengths[i] == INFINITY)
            die(bench->name, length < 0 ? "Detour missed a goal" : "Prowl missed a goal");
        totals->detour_worst = max_of(totals->detour_worst, length / bench->lengths[i]);
    }
    totals->detour += clock_thread_seconds() - before;
}

// Returns the largest error against the known shortest lengths, and ends the program if that is over 1e-6.
static double check_lengths(RouteBench *bench, const char *maps) {
    char line[1024];
    snprintf(line, sizeof line, "%s/%s.optimal.tsv", maps, bench->name);
    FILE *file = fopen(line, "r");
    if (!file)
        die(line, "cannot be read");
    double worst = 0;
    for (bench->trip_count = 1; fgets(line, sizeof line, file);) {
        double cells[5];
        char *next = line;
        for (int i = 0; i < COUNT_OF(cells); i++)
            cells[i] = strtod(next, &next);
        bench->trips[0] = (Trip){cells[0], cells[1], cells[2], cells[3]};
        time_in_process(bench);
        worst = max_of(worst, fabs(bench->lengths[0] - cells[4]));
    }
    fclose(file);
    if (worst > 1e-6)
        die(bench->name, "a route is not the shortest");
    return worst;
}

static void measure(RouteBench *bench, const char *maps) {
    RouteTotals warm_up = {0}, totals = {0};
    // The warm-up is long enough for the radius's index to be built.
    for (int i = 0; i < WARM_UP_BATCHES; i++)
        run_batch(bench, &warm_up);
    for (int i = 0; i < BATCHES; i++)
        run_batch(bench, &totals);
    double each = 1e6 / BATCH / BATCHES;
    printf("%-11s %7d %6.1f %8.1f %10.2f %6.1f %9.2f %6.1f", bench->name, bench->map->corner_count,
           bench->radius, totals.detour * each, totals.in_process * each, totals.detour / totals.in_process,
           totals.over_http * each, totals.detour / totals.over_http);
    if (bench->radius == 0)
        printf(" %+13.0f%% %10.0e", 100 * (totals.detour_worst - 1), check_lengths(bench, maps));
    printf("\n");
}

void bench_routes(const char *binary, const char *maps) {
    static RouteBench bench;
    ServiceProcess service;
    service_start(&service, binary, 1);
    parse_setup();
    printf(
        "Routes between random places that never repeat, in microseconds of CPU each.\n"
        "times: Detour's time over ours. Detour always routes a point. error: ours, against .optimal.tsv.\n\n"
        "map         corners radius   Detour in-process  times   /routes  times Detour's worst      error\n");
    for (int i = 0; i < COUNT_OF(MAPS); i++) {
        bench = (RouteBench){{.arena = {.limit = EDIT_MEMORY_LIMIT}, .steps_left = EDIT_STEP_LIMIT},
                             MAPS[i],
                             .service = &service};
        if (!level_load(&bench.level, maps, MAPS[i]))
            continue;
        if (work_run(&bench.work, bake, &bench) != WORK_DONE || !bench.map)
            die(MAPS[i], "it does not bake");
        client_request(&service.client, "PUT", "/v1/maps/level?format=movingai", bench.level.text);
        bench.detour = detour_new(&bench.level);
        measure(&bench, maps);
        bench.radius = BODY_RADIUS;
        measure(&bench, maps);
        detour_free(bench.detour);
        level_free(&bench.level);
        arena_release(&bench.work.arena);
    }
    service_stop(&service);
    json_set_alloc_funcs(malloc, free);
}
