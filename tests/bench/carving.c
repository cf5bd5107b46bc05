// Measures map_derive alone, with obstacles that differ on every call, so that no cache helps.
#include "service/nav/carve/derive.h"
#include "tests/bench/baked.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/common.h"
#include "tests/bench/job.h"
#include "tests/bench/towers.h"

#include <stdlib.h>

enum { CORNERS = 4, RUNS = 41 };

typedef struct {
    const Map *map;
    const Place *towers;
    int count;
    bool are_round;
    double shift; // of the first tower
    double seconds;
} Carving;

static void carve(Faults *faults, void *context) {
    Carving *carving = context;
    Obstacle *obstacles = NEW(faults->work, Obstacle, carving->count);
    for (int i = 0; i < carving->count; i++) {
        Place centre = carving->towers[i];
        centre.x += i == 0 ? carving->shift : 0;
        Vec3 *corners = NEW(faults->work, Vec3, CORNERS);
        for (int corner = 0; corner < CORNERS; corner++)
            corners[corner] =
                world_of(carving->map->plane, place_point(tower_corner(centre, corner)).at, centre.height);
        obstacles[i] =
            carving->are_round
                ? (Obstacle){.position = world_of(carving->map->plane, place_point(centre).at, centre.height),
                             .radius = TOWER_WIDTH / 2.0}
                : (Obstacle){.points = corners, .point_count = CORNERS};
    }
    double before = clock_thread_seconds();
    map_derive(faults->work, carving->map, obstacles, carving->count, false);
    carving->seconds = clock_thread_seconds() - before;
}

static double median_ms(const Map *map, const Place *towers, int count, bool are_round) {
    double times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        Carving carving = {map, towers, count, are_round, .shift = run / 1000.0};
        job_time("carving", carve, &carving);
        times[run] = 1e3 * carving.seconds;
    }
    return quantile(times, RUNS, 0.5);
}

static void measure_field(bool is_maze, int scale) {
    TowerField field = towers_new(is_maze, scale, 0);
    BenchMap source = {
        .name = "field", .grid = level_new(field.side, field.side, FLOOR), .format = "movingai"};
    BakedMap baked;
    baked_open(&baked, &source);
    printf("| %s | %d | %.2f | %.2f |\n", is_maze ? "maze" : "scattered", field.tower_count,
           median_ms(baked.map, field.towers, field.tower_count, false),
           median_ms(baked.map, field.towers, field.tower_count, true));
    baked_close(&baked);
    map_free(&source);
    towers_free(&field);
}

static void measure_map(BenchMap *source) {
    static const int COUNTS[] = {1, 50, 500};
    BakedMap baked;
    baked_open(&baked, source);
    printf("| %s | %d |", map_label(source).text, baked.map->mesh.triangle_count);
    for (int i = 0; i < COUNT_OF(COUNTS); i++) {
        Place *crates = allocate((size_t)COUNTS[i], sizeof *crates);
        for (int crate = 0; crate < COUNTS[i]; crate++)
            crates[crate] = level_random_place(&source->grid, 0);
        printf(" %.2f |", median_ms(baked.map, crates, COUNTS[i], false));
        free(crates);
    }
    printf("\n");
    baked_close(&baked);
}

void bench_carving(const BenchOptions *options) {
    printf("Carving obstacles into a map, with no help from the cache, in ms of CPU.\n\n");
    print_heading("Towers | Count | Squares | Circles");
    for (int i = 0; i < 4 && options->map_count == 0; i++)
        measure_field(i % 2 == 0, i < 2 ? 1 : 20);
    printf("\n");
    print_heading("Map | Triangles | 1 crate | 50 crates | 500 crates");
    BenchMap map;
    for (int next = 0; maps_next(&map, options, &next); map_free(&map))
        measure_map(&map);
}
