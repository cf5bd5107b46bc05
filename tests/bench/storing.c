// Measures the time and memory that storing a map takes, and how they grow with the map.
#include "tests/bench/benchmarks.h"
#include "tests/bench/service.h"

#include <string.h>

static void measure(const char *binary, const char *label, const BenchMap *map) {
    ServiceProcess service;
    service_start(&service, binary, 1);
    double before = clock_read(service.cpu_clock);
    service_store_map(&service, "level", map);
    printf("| %-32s | %5.2f | %4.0f |\n", label, clock_read(service.cpu_clock) - before,
           service_megabytes(&service, "VmHWM:"));
    service_stop(&service);
}

void bench_storing(const BenchOptions *options) {
    printf("One PUT to a new service.\n\n");
    print_heading("Map | Seconds of CPU | The process's peak memory, MB");
    BenchMap map;
    for (int next = 0; maps_next(&map, options, &next); map_free(&map)) {
        measure(options->binary, map_label(&map).text, &map);
        if (strcmp(map.name, "Aftershock") == 0) {
            BenchMap tenfold = {.grid = level_repeat(&map.grid, 5, 2), map.format};
            measure(options->binary, "ten joined copies of `Aftershock`", &tenfold);
            map_free(&tenfold);
        }
    }
}
