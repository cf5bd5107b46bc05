// Measures how a tick's cost grows with its size: from a health probe to ten agents, and from 1,000 to
// 10,000.
#include "tests/bench/benchmarks.h"
#include "tests/bench/scenes.h"

#include <stdlib.h>

enum { FEW = 10, MANY = 1000, TICKS = 150, SMALL_TICKS = 900, TICKS_PER_TURN = 30 };

typedef struct {
    ServiceProcess service;
    Game *game;
    double megabytes_before;
    double seconds, round_trip;
} Contender;

static void open_contender(Contender *contender, const char *binary, int threads, GridLevel *level,
                           int agents, bool is_stacked) {
    *contender = (Contender){0};
    scene_open(&contender->service, binary, threads, level);
    Game *warm_up = scene_crowd(level, MANY / 10, NULL);
    game_warm_up(warm_up, &contender->service);
    game_free(warm_up);
    // Storing a map makes the service return its freed memory to the system.
    client_request(&contender->service.client, "PUT", "/v1/maps/empty", "{\"plane\": \"xy\"}");
    contender->megabytes_before = service_megabytes(&contender->service, "VmRSS:");
    contender->game = is_stacked ? scene_stacked(level, agents) : scene_crowd(level, agents, NULL);
}

// The two contenders take turns, so that a busy machine slows both alike.
static void play_both(Contender pair[2]) {
    for (int turn = 0; turn < 2 * TICKS / TICKS_PER_TURN; turn++) {
        Contender *contender = &pair[turn % 2];
        for (int tick = 0; tick < TICKS_PER_TURN; tick++) {
            contender->seconds += game_step(contender->game, &contender->service) / TICKS;
            contender->round_trip += contender->game->round_trip / TICKS;
        }
    }
}

static void close_contender(Contender *contender) {
    game_free(contender->game);
    service_stop(&contender->service);
}

static void compare_sizes(const char *name, const char *binary, GridLevel *levels[2], bool is_stacked) {
    Contender pair[2];
    double megabytes[2];
    for (int i = 0; i < 2; i++)
        open_contender(&pair[i], binary, 1, levels[i], i == 0 ? MANY : 10 * MANY, is_stacked);
    play_both(pair);
    for (int i = 0; i < 2; i++) {
        megabytes[i] = service_megabytes(&pair[i].service, "VmRSS:") - pair[i].megabytes_before;
        close_contender(&pair[i]);
    }
    printf("| %-32s | %5.1f | %5.1f | %4.1f | %4.1f | %4.1f | %4.1f |\n", name, 1e3 * pair[0].seconds,
           1e3 * pair[1].seconds, pair[1].seconds / pair[0].seconds, megabytes[0], megabytes[1],
           megabytes[1] / megabytes[0]);
}

static void compare_threads(const char *binary, GridLevel *level) {
    Contender pair[2];
    for (int i = 0; i < 2; i++)
        open_contender(&pair[i], binary, 1 + i, level, 10 * MANY, false);
    play_both(pair);
    printf("\nOne tick of 10,000, in ms: round trip %.1f with one thread and %.1f with two (%.2f times); CPU "
           "%.1f and %.1f.\n",
           1e3 * pair[0].round_trip, 1e3 * pair[1].round_trip, pair[0].round_trip / pair[1].round_trip,
           1e3 * pair[0].seconds, 1e3 * pair[1].seconds);
    for (int i = 0; i < 2; i++)
        close_contender(&pair[i]);
}

static void compare_with_probe(const char *binary, GridLevel *level) {
    Contender contender;
    open_contender(&contender, binary, 1, level, MANY, false);
    ServiceProcess *service = &contender.service;
    Game *small = scene_crowd(level, FEW, NULL);
    double probe = 0, ticks[2] = {0}, share = 0;
    for (int turn = 0; turn < SMALL_TICKS / TICKS_PER_TURN; turn++) {
        double before = clock_read(service->cpu_clock);
        for (int i = 0; i < TICKS_PER_TURN; i++)
            client_request(&service->client, "GET", "/healthz", NULL);
        probe += clock_read(service->cpu_clock) - before;
        before = clock_read(service->cpu_clock);
        for (int i = 0; i < TICKS_PER_TURN; i++)
            game_step(small, service);
        ticks[WIRE_PROTOBUF] += clock_read(service->cpu_clock) - before;
        Bytes request = game_write(small, WIRE_JSON);
        before = clock_read(service->cpu_clock);
        for (int i = 0; i < TICKS_PER_TURN; i++)
            client_tick(&service->client, WIRE_JSON, request);
        ticks[WIRE_JSON] += clock_read(service->cpu_clock) - before;
        for (int i = 0; i < TICKS_PER_TURN; i++)
            share += game_step(contender.game, service) * FEW / MANY;
    }
    double each = 1e6 / SMALL_TICKS;
    printf("\nMicroseconds of CPU: /healthz %.1f; ten agents' share of the crowd %.1f; a tick of ten %.1f, "
           "which is %.2f of "
           "two probes and that share. As JSON it is %.1f.\n",
           each * probe, each * share, each * ticks[WIRE_PROTOBUF],
           ticks[WIRE_PROTOBUF] / (2 * probe + share), each * ticks[WIRE_JSON]);
    game_free(small);
    close_contender(&contender);
}

void bench_growth(const BenchOptions *options) {
    const char *binary = options->binary;
    GridLevel level;
    if (!level_load(&level, options->data, "den520d"))
        return;
    printf("The crowd's first five seconds, as protobuf: a tick's CPU, and the memory that the service "
           "gains.\n\n");
    print_heading("The agents start | ms per tick, 1,000 | 10,000 | Ratio | MB, 1,000 | 10,000 | Ratio");
    GridLevel tenfold = level_repeat(&level, 5, 2);
    compare_sizes("spread out, on ten times the map", binary, (GridLevel *[]){&level, &tenfold}, false);
    compare_sizes("spread out, on the same map", binary, (GridLevel *[]){&level, &level}, false);
    compare_sizes("on one spot", binary, (GridLevel *[]){&level, &level}, true);
    level_free(&tenfold);
    compare_threads(binary, &level);
    compare_with_probe(binary, &level);
    level_free(&level);
}
