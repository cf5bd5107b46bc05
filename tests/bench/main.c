#include "service/base/work.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/common.h"
#include "tests/bench/maps.h"

#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    Benchmark *run;
} BENCHMARKS[] = {{"routes", bench_routes},
                  {"levels", bench_levels},
                  {"chase-100", bench_chase_100},
                  {"chase-1000", bench_chase_1000},
                  {"variations", bench_variations},
                  {"obstacles-500", bench_obstacles_500},
                  {"obstacles-5000", bench_obstacles_5000},
                  {"carving", bench_carving},
                  {"restart", bench_restart},
                  {"storing", bench_storing},
                  {"ticks", bench_ticks},
                  {"cover", bench_cover},
                  {"firefight", bench_firefight},
                  {"growth", bench_growth},
                  {"load", bench_load}};

static int print_usage(void) {
    printf("usage: bench PROWL_BINARY DATA [SECTION [MAP...]]\n\nSections:");
    for (int i = 0; i < COUNT_OF(BENCHMARKS); i++)
        printf(" %s", BENCHMARKS[i].name);
    printf("\nThe part of a name before a hyphen picks each section that starts so.\n\n"
           "Groups and their maps, for routes, chase, variations, carving, storing and cover:");
    maps_print_names();
    return EXIT_FAILURE;
}

static bool picks(const char *word, const char *section) {
    size_t length = strlen(word);
    return strncmp(word, section, length) == 0 && (section[length] == '\0' || section[length] == '-');
}

int main(int argc, char **argv) {
    if (argc < 3)
        return print_usage();
    BenchOptions options = {argv[1], argv[2], argv + argc, 0};
    for (; options.maps > argv + 4; options.map_count++)
        if (!maps_know(*--options.maps))
            return print_usage();
    curl_global_init(CURL_GLOBAL_DEFAULT);
    setvbuf(stdout, NULL, _IOLBF, 0);
    int runs = 0;
    for (int i = 0; i < COUNT_OF(BENCHMARKS); i++) {
        if (argc == 3 || picks(argv[3], BENCHMARKS[i].name)) {
            BENCHMARKS[i].run(&options);
            printf("\n");
            runs++;
        }
    }
    return runs > 0 ? EXIT_SUCCESS : print_usage();
}
