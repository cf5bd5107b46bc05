// Measures a start on a store of many real maps, and the first ticks on each of them.
#include "service/base/work.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/scenes.h"
#include "tests/bench/scratch_store.h"

enum { STORED_MAPS = 50, THREADS = 2, AGENTS = 100, TARGETS = 8, TICKS = 60 };

typedef struct {
    char id[MAX_NAME];
    BenchMap map;
    Chase chase;
} StoredMap;

// Copies of a real map are turned or mirrored, so that no two have the same bake.
static bool make_copy(StoredMap *stored, const char *data, int number) {
    if (!maps_make(&stored->map, data, maps_name(number % REAL_MAPS)))
        return false;
    GridLevel original = stored->map.grid;
    stored->map.grid = level_mirror(&original, number / REAL_MAPS);
    level_free(&original);
    snprintf(stored->id, sizeof stored->id, "map%d", number);
    stored->chase = chase_on(&stored->map, AGENTS, TARGETS, TICKS);
    return true;
}

static void fill_store(const char *binary, const char *database, const StoredMap *maps, int count) {
    ServiceProcess service;
    service_start_on(&service, binary, THREADS, database);
    scene_store_monsters(&service);
    for (int i = 0; i < count; i++)
        service_store_map(&service, maps[i].id, &maps[i].map);
    service_stop(&service);
}

// In seconds of CPU.
typedef struct {
    double first, later;
} TickTimes;

static TickTimes play(ServiceProcess *service, const StoredMap *stored) {
    Game *game = scene_chase(&stored->chase, stored->id);
    TickTimes times = {.first = game_step(game, service)};
    for (int tick = 1; tick < TICKS; tick++)
        times.later += game_step(game, service) / (TICKS - 1);
    game_free(game);
    return times;
}

// The copies of a real map share a row, which shows the copy with the highest ratio.
static void play_all(ServiceProcess *service, const StoredMap *maps, int count) {
    print_heading("Map | First tick, ms | Later tick, ms | Ratio | The same first tick again, ms");
    for (int real = 0; real < REAL_MAPS && real < count; real++) {
        TickTimes worst = {0, 1};
        double again = 0;
        for (int i = real; i < count; i += REAL_MAPS) {
            TickTimes times = play(service, &maps[i]);
            if (times.first / times.later > worst.first / worst.later) {
                worst = times;
                again = play(service, &maps[i]).first;
            }
        }
        printf("| %-15s | %6.1f | %5.2f | %5.1f | %6.1f |\n", map_label(&maps[real].map).text,
               1e3 * worst.first, 1e3 * worst.later, worst.first / worst.later, 1e3 * again);
    }
}

static void restart(const char *binary, const char *database, const StoredMap *maps, int count) {
    ServiceProcess service;
    double before = clock_seconds();
    service_start_on(&service, binary, THREADS, database);
    client_request(&service.client, "GET", "/readyz", NULL);
    double seconds = clock_seconds() - before, cpu = clock_read(service.cpu_clock);
    printf("A service with %d threads and a store of %d real maps is ready in %.2f s, with %.2f s of CPU and "
           "%.0f MB resident.\n"
           "Then %d agents chase on each map in turn. Times are CPU, for the worst copy of each map.\n\n",
           THREADS, count, seconds, cpu, service_megabytes(&service, "VmRSS:"), AGENTS);
    play_all(&service, maps, count);
    printf("\nAfter those ticks, %.0f MB are resident. The peak was %.0f MB.\n",
           service_megabytes(&service, "VmRSS:"), service_megabytes(&service, "VmHWM:"));
    service_stop(&service);
}

void bench_restart(const BenchOptions *options) {
    StoredMap maps[STORED_MAPS];
    int count = 0;
    while (count < STORED_MAPS && make_copy(&maps[count], options->data, count))
        count++;
    if (count == STORED_MAPS) {
        ScratchStore store = scratch_store_new();
        fill_store(options->binary, store.database, maps, count);
        restart(options->binary, store.database, maps, count);
        scratch_store_remove(&store);
    }
    for (int i = 0; i < count; i++) {
        chase_free(&maps[i].chase);
        map_free(&maps[i].map);
    }
}
