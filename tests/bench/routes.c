// Measures the time and length of routes, in-process and over HTTP, against Detour on the same trips.
#include "service/nav/index/cache.h"
#include "service/nav/routing/router.h"
#include "tests/bench/baked.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/detour.h"
#include "tests/bench/job.h"
#include "tests/bench/scratch_store.h"
#include "tests/bench/service.h"

#include <stdlib.h>

// The contenders take turns, a batch at a time, so that a busy spell of the machine slows them alike.
enum { BATCH = 500, MAX_BATCHES = 20, EXACT_BATCH = 25, COLD_BATCH = 50 };

// No batch starts once a map has taken this many seconds of CPU, for timed routes and for exact searches.
#define TIMED_SECONDS 3.0
#define EXACT_SECONDS 1.5

#define SMALLEST_BODY 0.3
#define LARGEST_BODY 0.45

// In the order of their turns. No two neighbours use the same tables, so none finds them in the CPU's caches.
typedef enum { BODY, BODY_OVER_HTTP, DETOUR, POINT_OVER_HTTP, POINT, CONTENDERS } Contender;

typedef struct {
    const Map *map;
    double radius;
    bool is_exact;
    const Trip *trips;
    int count;
    double *lengths; // infinite for a partial route
} RouteJob;

// How much longer routes are than the shortest, as a share of the shortest.
typedef struct {
    double sum, worst;
} Excess;

typedef struct {
    BenchMap *source;
    BakedMap baked;
    Detour *detour;
    ServiceProcess service;
    double radius;
    Trip trips[BATCH];
    double lengths[CONTENDERS][BATCH];
    double seconds[CONTENDERS], timed_seconds, exact_seconds;
    double cold_seconds, cold_detour_seconds, index_seconds;
    Excess excess[CONTENDERS];
    int routes, compared, detour_incomplete;
} RouteBench;

static void find_routes(Faults *faults, void *context) {
    const RouteJob *job = context;
    Router *router = router_new(faults->work, job->map, job->radius);
    for (int i = 0; i < job->count; i++) {
        Route route = (job->is_exact ? router_find_shortest : router_find)(
            router, place_point(job->trips[i].from), place_point(job->trips[i].to));
        job->lengths[i] = route.complete ? route_length(route.points, route.count) : INFINITY;
    }
}

static double time_job(const RouteBench *bench, RouteJob job) {
    job.map = bench->baked.map;
    return job_time(bench->source->name, find_routes, &job);
}

static double time_detour(RouteBench *bench) {
    double before = clock_thread_seconds();
    for (int i = 0; i < BATCH; i++) {
        bench->lengths[DETOUR][i] = detour_route(bench->detour, bench->trips[i]);
        bench->detour_incomplete += bench->lengths[DETOUR][i] < 0;
    }
    return clock_thread_seconds() - before;
}

static double time_over_http(RouteBench *bench, double radius, int first, int count) {
    char fields[64];
    snprintf(fields, sizeof fields, "\"radius\":%.17g,", radius);
    return service_time_routes(&bench->service, bench->source, bench->trips + first, count, fields);
}

static double take_turn(RouteBench *bench, Contender contender) {
    double radius = contender == POINT || contender == POINT_OVER_HTTP ? 0 : bench->radius;
    if (contender == DETOUR)
        return time_detour(bench);
    if (contender == POINT_OVER_HTTP || contender == BODY_OVER_HTTP)
        return time_over_http(bench, radius, 0, BATCH);
    return time_job(
        bench,
        (RouteJob){.radius = radius, contender == POINT, bench->trips, BATCH, bench->lengths[contender]});
}

// Compares a part of the batch with exact searches.
static void compare_lengths(RouteBench *bench, int first) {
    static const Contender COMPARED[] = {BODY, DETOUR, POINT};
    double of_point[EXACT_BATCH], of_body[EXACT_BATCH];
    RouteJob job = {.is_exact = true, bench->trips + first, EXACT_BATCH, of_point};
    bench->exact_seconds += time_job(bench, job);
    job.radius = bench->radius;
    job.lengths = of_body;
    bench->exact_seconds += time_job(bench, job);
    for (int i = 0; i < COUNT_OF(COMPARED); i++) {
        const double *shortest = COMPARED[i] == BODY ? of_body : of_point;
        Excess *excess = &bench->excess[COMPARED[i]];
        for (int trip = 0; trip < EXACT_BATCH; trip++) {
            double share =
                shortest[trip] > 0 ? bench->lengths[COMPARED[i]][first + trip] / shortest[trip] - 1 : 0;
            excess->sum += share;
            excess->worst = max_of(excess->worst, share);
        }
    }
    bench->compared += EXACT_BATCH;
}

// Every trip has a route, so a partial route is a fault of Prowl's.
static void check_complete(const RouteBench *bench, Contender contender) {
    for (int i = 0; i < BATCH; i++) {
        if (bench->lengths[contender][i] < INFINITY)
            continue;
        Trip trip = bench->trips[i];
        char why[256];
        snprintf(why, sizeof why, "no route from (%.3f, %.3f) to (%.3f, %.3f) at radius %.17g", trip.from.x,
                 trip.from.y, trip.to.x, trip.to.y, contender == POINT ? 0 : bench->radius);
        die(bench->source->name, why);
    }
}

static void draw_batch(RouteBench *bench) {
    GridLevel *grid = &bench->source->grid;
    bench->radius = random_between(&grid->random, SMALLEST_BODY, LARGEST_BODY);
    for (int i = 0; i < BATCH; i++)
        bench->trips[i] = level_random_trip(grid, bench->radius + 0.001);
}

// Times the restarted service's first routes, in requests too small to start the index's build. Then posts a
// request that starts the build, on a thread of its own, and waits for that thread to end.
static void warm_up(RouteBench *bench) {
    draw_batch(bench);
    for (int first = 0; first < BATCH; first += COLD_BATCH)
        bench->cold_seconds += time_over_http(bench, bench->radius, first, COLD_BATCH);
    bench->cold_detour_seconds = take_turn(bench, DETOUR);
    bench->detour_incomplete = 0;
    take_turn(bench, POINT_OVER_HTTP);
    service_wait_until_idle(&bench->service);
}

static void run_batch(RouteBench *bench) {
    draw_batch(bench);
    for (Contender contender = 0; contender < CONTENDERS; contender++) {
        double seconds = take_turn(bench, contender);
        bench->seconds[contender] += seconds;
        bench->timed_seconds += seconds;
        check_complete(bench, contender);
    }
    bench->routes += BATCH;
    for (int first = 0; first < BATCH && bench->exact_seconds < EXACT_SECONDS; first += EXACT_BATCH)
        compare_lengths(bench, first);
}

// Returns the largest error against the known shortest lengths, and ends the program if that is over 1e-6.
static double check_known_lengths(const RouteBench *bench, const char *data) {
    char line[1024];
    snprintf(line, sizeof line, "%s/movingai/%s.optimal.tsv", data, bench->source->name);
    FILE *file = fopen(line, "r");
    if (!file)
        die(line, "cannot be read");
    double worst = 0;
    while (fgets(line, sizeof line, file)) {
        double cells[5], length = 0;
        char *next = line;
        for (int i = 0; i < COUNT_OF(cells); i++)
            cells[i] = strtod(next, &next);
        Trip trip = {{cells[0], cells[1], 0}, {cells[2], cells[3], 0}};
        time_job(bench, (RouteJob){.is_exact = true, &trip, 1, &length});
        worst = max_of(worst, fabs(length - cells[4]));
    }
    fclose(file);
    if (worst > 1e-6)
        die(bench->source->name, "a route is not the shortest");
    return worst;
}

static void print_time(double seconds, double detour_seconds, int routes) {
    printf(" %6.1f (%.*f) |", 1e6 * seconds / routes, detour_seconds < 10 * seconds ? 2 : 1,
           detour_seconds / seconds);
}

static void print_times(const RouteBench *bench) {
    static const Contender COLUMNS[] = {POINT, POINT_OVER_HTTP, BODY, BODY_OVER_HTTP};
    printf("| %-15s | %5d | %6.1f |", map_label(bench->source).text, bench->baked.map->corner_count,
           1e6 * bench->seconds[DETOUR] / bench->routes);
    for (int i = 0; i < COUNT_OF(COLUMNS); i++)
        print_time(bench->seconds[COLUMNS[i]], bench->seconds[DETOUR], bench->routes);
    print_time(bench->cold_seconds, bench->cold_detour_seconds, BATCH);
    if (index_suits(bench->baked.map))
        printf(" %4.0f |\n", 1e3 * bench->index_seconds);
    else
        printf(" none |\n");
}

static void print_lengths(FILE *out, const RouteBench *bench, const char *data) {
    const Excess *excess = bench->excess;
    if (excess[POINT].worst > 1e-6)
        die(bench->source->name, "a point's route is longer than the exact search's");
    fprintf(out, "| %-15s | %5d | %.2f%% | %.1f%% | %3.0f%% | %.1f%% |", map_label(bench->source).text,
            bench->compared, 100 * excess[BODY].sum / bench->compared, 100 * excess[BODY].worst,
            100 * excess[DETOUR].worst, 100.0 * bench->detour_incomplete / bench->routes);
    if (bench->source->is_real)
        fprintf(out, " %.0e", check_known_lengths(bench, data));
    fprintf(out, " |\n");
}

static void measure(const BenchOptions *options, BenchMap *map, FILE *lengths) {
    RouteBench *bench = allocate(1, sizeof *bench);
    bench->source = map;
    baked_open(&bench->baked, map);
    double before = clock_thread_seconds();
    index_cache_fill(bench->baked.map->index_cache);
    bench->index_seconds = clock_thread_seconds() - before;
    bench->detour = detour_new(map);
    ScratchStore store = scratch_store_new();
    service_start_on(&bench->service, options->binary, 1, store.database);
    service_store_map(&bench->service, "level", map);
    service_stop(&bench->service);
    service_start_on(&bench->service, options->binary, 1, store.database);
    warm_up(bench);
    for (int i = 0; i < MAX_BATCHES && bench->timed_seconds < TIMED_SECONDS; i++)
        run_batch(bench);
    print_times(bench);
    print_lengths(lengths, bench, options->data);
    service_stop(&bench->service);
    scratch_store_remove(&store);
    detour_free(bench->detour);
    baked_close(&bench->baked);
    free(bench);
}

void bench_routes(const BenchOptions *options) {
    printf("Routes between random places, in µs of CPU each. A body has a new radius for each %d routes.\n"
           "In brackets is Detour's time over Prowl's. Detour always routes a point.\n"
           "The index is ready, except after the restart.\n\n",
           BATCH);
    print_heading("Map | Corners | Detour | Point | over `/routes` | Body | over `/routes` | "
                  "Body, over `/routes` after a restart | Index's build, ms");
    char *rows;
    FILE *lengths = text_open(&rows);
    BenchMap map;
    for (int next = 0; maps_next(&map, options, &next); map_free(&map))
        measure(options, &map, lengths);
    fclose(lengths);
    printf("\nThe same routes' excess over the shortest length, and a point's largest error against "
           ".optimal.tsv.\n\n");
    print_heading("Map | Routes | Body, mean | worst | Detour, worst | "
                  "incomplete | Point's error");
    fputs(rows, stdout);
    free(rows);
}
