// Measures the time and memory that storing a map takes, and how they grow with the map.
#include "tests/bench/benchmarks.h"
#include "tests/bench/level.h"
#include "tests/bench/service.h"

#include <stdio.h>

enum { ROUTES = 1000 };

static double microseconds_per_route(ServiceProcess *service, GridLevel *level) {
    Trip trips[ROUTES];
    for (int i = 0; i < ROUTES; i++)
        trips[i] = level_random_trip(level, 0.01);
    return service_time_routes(service, &(BenchMap){.grid = *level}, trips, ROUTES, "") * 1e6 / ROUTES;
}

static void measure(const char *binary, const char *name, GridLevel *level) {
    ServiceProcess service;
    service_start(&service, binary, 1);
    double before = clock_seconds();
    client_request(&service.client, "PUT", "/v1/maps/level?format=movingai", level->text);
    double seconds = clock_seconds() - before, megabytes = service_megabytes(&service, "VmHWM:");
    printf("%-22s %7.2f %8.0f %14.1f\n", name, seconds, megabytes, microseconds_per_route(&service, level));
    service_stop(&service);
    level_free(level);
}

void bench_storing(const BenchOptions *options) {
    const char *binary = options->binary;
    GridLevel level;
    if (!level_load(&level, options->data, "Aftershock"))
        return;
    printf(
        "One PUT to a new service: its time, the process's peak memory, and the CPU of the first routes.\n\n"
        "map                    seconds peak, MB /routes, us each\n");
    GridLevel tenfold = level_repeat(&level, 5, 2);
    measure(binary, "Aftershock", &level);
    measure(binary, "Aftershock, ten joined", &tenfold);
}
