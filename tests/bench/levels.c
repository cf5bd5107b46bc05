// Measures levels of raw geometry: Prowl's bake against Recast's alone, and its routes against Detour's on
// the same polygons.
#include "api/base/limits.h"
#include "service/nav/bake/bake.h"
#include "service/nav/index/cache.h"
#include "service/nav/line_of_sight.h"
#include "service/nav/routing/router.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/common.h"
#include "tests/peer/detour_level.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// The contenders take turns, a batch at a time, so that a busy spell of the machine slows them alike.
enum { BATCH = 1000, BATCHES = 20, BAKES = 5 };

static const char *const LEVELS[] = {"dungeon", "nav_test"};

// In seconds, summed over the batches.
typedef struct {
    double detour, routes, sight;
    double detour_worst; // the largest ratio of Detour's length to Prowl's
} LevelTotals;

// Times a batch of pairs of points that Detour can connect.
static void run_batch(Work *work, const DetourLevel *peer, const Map *map, LevelTotals *totals) {
    static Voxel ends[BATCH][2];
    static double lengths[BATCH];
    for (int i = 0; i<BATCH; i += detour_tiles_route(peer->tiles, ends[i][0], ends[i][1])> 0)
        for (int end = 0; end < 2; end++)
            ends[i][end] = detour_tiles_random_point(peer->tiles);
    double start = clock_thread_seconds();
    for (int i = 0; i < BATCH; i++)
        lengths[i] = detour_tiles_route(peer->tiles, ends[i][0], ends[i][1]) * peer->voxels.cell;
    totals->detour += clock_thread_seconds() - start;

    start = clock_thread_seconds();
    Router *router = router_new(work, map, 0);
    for (int i = 0; i < BATCH; i++) {
        Route route = router_find_shortest(router, detour_level_point(peer, ends[i][0]),
                                           detour_level_point(peer, ends[i][1]));
        if (!route.complete)
            die("levels", "Prowl missed a goal");
        totals->detour_worst =
            max_of(totals->detour_worst, lengths[i] / route_length(route.points, route.count));
    }
    totals->routes += clock_thread_seconds() - start;

    start = clock_thread_seconds();
    for (int i = 0; i < BATCH; i++) {
        Placement from = {detour_level_point(peer, ends[i][0]), .height = 2},
                  to = {detour_level_point(peer, ends[i][1]), .height = 2};
        line_of_sight(work, map, &from, 1, &to);
    }
    totals->sight += clock_thread_seconds() - start;
}

static void measure(Faults *faults, void *context) {
    const char *name = ((const char **)context)[0], *path = ((const char **)context)[1];
    Work *work = faults->work;
    const DetourLevel *peer = NULL;
    const Map *map = NULL;
    double recast = INFINITY, bake = INFINITY, each = 1e6 / BATCH / BATCHES;
    for (int i = 0; i < BAKES; i++) {
        double start = clock_thread_seconds();
        const DetourLevel *loaded = detour_level_load(faults, path, "{}");
        peer = peer ? peer : loaded;
        recast = min_of(recast, clock_thread_seconds() - start);
        start = clock_thread_seconds();
        map = bake_map(work, &work->arena, &peer->layout, &(BakeFault){.kind = BAKE_OK});
        if (!map)
            die(name, "it does not bake");
        bake = min_of(bake, clock_thread_seconds() - start);
    }
    index_cache_fill(map->index_cache);
    LevelTotals totals = {0};
    for (int i = 0; i < BATCHES; i++)
        run_batch(work, peer, map, &totals);
    printf("| `%s` | %d | %.0f | %.0f | %.1f | %.1f (%.1f) | %+.0f%% | %.1f |\n", name,
           peer->layout.level.index_count / 3, recast * 1e3, bake * 1e3, totals.detour * each,
           totals.routes * each, totals.detour / totals.routes, 100 * (totals.detour_worst - 1),
           totals.sight * each);
}

void bench_levels(const BenchOptions *options) {
    printf("Raw levels, in-process, as CPU. Routes use the index. In brackets is Detour's time over "
           "Prowl's.\n\n");
    print_heading("Level | Triangles | Recast's bake, ms | Prowl's bake, ms | Detour's route, µs | Prowl's "
                  "route, µs | Detour's worst excess length | Sight test, µs");
    for (int i = 0; i < COUNT_OF(LEVELS); i++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/levels/%s.obj", options->data, LEVELS[i]);
        if (access(path, R_OK) != 0)
            printf("%s is absent\n", path);
        else if (peer_run_job(measure, (const char *[]){LEVELS[i], path}) != EXIT_SUCCESS)
            die(path, "it was refused");
    }
    json_set_alloc_funcs(malloc, free);
}
