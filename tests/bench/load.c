// A load test of many small games. Each game has a connection and a thread. It replays recorded ticks, so
// that it takes little from the processors that it shares with the service.
#include "tests/bench/benchmarks.h"
#include "tests/bench/scenes.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { AGENTS = 100, RECORDED_TICKS = 600, FLAT_OUT_GAMES = 16, PACED_GAMES = 64, SECONDS = 3, ROUNDS = 3 };
enum { MAX_SAMPLES = 4096, PACED_SECONDS = 10 };

typedef struct {
    Bytes recording[RECORDED_TICKS];
    int port;
    bool is_paced; // games tick at 30 Hz; otherwise each posts as soon as it has its reply
    double start;
    atomic_bool is_over;
} LoadTest;

typedef struct {
    LoadTest *load;
    pthread_t thread;
    double share; // this game's position among the games, from 0 to 1
    int ticks;
    double latencies[MAX_SAMPLES];
} LoadClient;

typedef struct {
    double ticks_per_second, cpu_per_tick, p50, p99, seconds;
} LoadResult;

static void sleep_until(double time) {
    struct timespec due = {(time_t)time, (long)((time - (double)(time_t)time) * 1e9)};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
}

// A paced tick's latency counts from when it was due, which avoids coordinated omission: a stall counts
// against every tick that it delays.
static void *play(void *subject) {
    LoadClient *player = subject;
    const LoadTest *load = player->load;
    BenchClient client;
    client_connect(&client, load->port);
    client_request(&client, "GET", "/healthz", NULL);
    for (; !load->is_over; player->ticks++) {
        double due = load->start + (load->is_paced ? (player->share + player->ticks) * TICK_SECONDS : 0);
        sleep_until(due);
        due = load->is_paced ? due : clock_seconds();
        client_tick(
            &client, WIRE_PROTOBUF,
            load->recording[((int)(player->share * RECORDED_TICKS) + player->ticks) % RECORDED_TICKS]);
        player->latencies[player->ticks % MAX_SAMPLES] = clock_seconds() - due;
    }
    client_close(&client);
    return NULL;
}

// With a map, the run lasts as long as storing that map takes.
static LoadResult run(LoadTest *load, ServiceProcess *service, bool is_paced, const GridLevel *map) {
    int games = is_paced ? PACED_GAMES : FLAT_OUT_GAMES, ticks = 0, samples = 0;
    LoadClient *players = allocate((size_t)games, sizeof *players);
    load->port = service->client.port;
    load->is_paced = is_paced;
    load->is_over = false;
    load->start = clock_seconds() + 0.2;
    for (int i = 0; i < games; i++) {
        players[i].load = load;
        players[i].share = (double)i / games;
        if (pthread_create(&players[i].thread, NULL, play, &players[i]) != 0)
            die("a game", "its thread did not start");
    }
    sleep_until(load->start);
    double cpu_before = clock_read(service->cpu_clock);
    if (map)
        client_request(&service->client, "PUT", "/v1/maps/large?format=movingai", map->text);
    else
        sleep_until(load->start + (is_paced ? PACED_SECONDS : SECONDS));
    load->is_over = true;
    double seconds = clock_seconds() - load->start, cpu = clock_read(service->cpu_clock) - cpu_before;
    double *latencies = allocate((size_t)games * MAX_SAMPLES, sizeof *latencies);
    for (LoadClient *player = players; player < players + games; player++) {
        pthread_join(player->thread, NULL);
        ticks += player->ticks;
        for (int i = 0; i < player->ticks && i < MAX_SAMPLES; i++)
            latencies[samples++] = player->latencies[i];
    }
    LoadResult result = {ticks / seconds, cpu / ticks, quantile(latencies, samples, 0.5),
                         quantile(latencies, samples, 0.99), seconds};
    free(latencies);
    free(players);
    return result;
}

static void record(LoadTest *load, ServiceProcess *service, GridLevel *level) {
    Game *game = scene_crowd(level, AGENTS, NULL);
    game_warm_up(game, service);
    for (int i = 0; i < RECORDED_TICKS; i++) {
        game_step(game, service);
        load->recording[i] =
            (Bytes){memcpy(allocate(game->request.size, 1), game->request.data, game->request.size),
                    game->request.size};
    }
    game_free(game);
}

static void print_row(const char *name, LoadResult result, bool cpu_is_of_ticks) {
    char cpu[16] = "";
    if (cpu_is_of_ticks)
        snprintf(cpu, sizeof cpu, "%.0f", 1e6 * result.cpu_per_tick);
    printf("| %-34s | %5.0f | %4s | %5.2f | %5.2f |\n", name, result.ticks_per_second, cpu, 1e3 * result.p50,
           1e3 * result.p99);
}

static int compare_rates(const void *left, const void *right) {
    double a = ((const LoadResult *)left)->ticks_per_second,
           b = ((const LoadResult *)right)->ticks_per_second;
    return (a > b) - (a < b);
}

void bench_load(const BenchOptions *options) {
    const char *binary = options->binary;
    GridLevel level, large;
    if (!level_load(&level, options->data, "den520d") || !level_load(&large, options->data, "Aftershock"))
        return;
    LoadTest *load = allocate(1, sizeof *load);
    ServiceProcess services[2];
    for (int i = 0; i < 2; i++)
        scene_open(&services[i], binary, 1 + i, &level);
    record(load, &services[0], &level);
    LoadResult results[2][ROUNDS];
    for (int round = 0; round < 2 * ROUNDS; round++)
        results[round % 2][round / 2] = run(load, &services[round % 2], false, NULL);
    printf("Games of 100 agents from the crowd, as protobuf. The load comes from the same processors.\n\n");
    print_heading("Load | Ticks per second | CPU per tick, µs | p50, ms | p99, ms");
    for (int i = 0; i < 2; i++) {
        qsort(results[i], ROUNDS, sizeof(LoadResult), compare_rates);
        print_row(i == 0 ? "16 games flat out, one thread" : "16 games flat out, two threads",
                  results[i][ROUNDS / 2], true);
    }
    print_row("64 games at 30 Hz, two threads", run(load, &services[1], true, NULL), true);
    GridLevel tenfold = level_repeat(&large, 5, 2);
    LoadResult storing = run(load, &services[1], true, &tenfold);
    print_row("the same, storing a large map", storing, false);
    printf("\nTwo threads against one: %.2f times. The large map, Aftershock ten times over, took %.1f s.\n",
           results[1][ROUNDS / 2].ticks_per_second / results[0][ROUNDS / 2].ticks_per_second,
           storing.seconds);
    for (int i = 0; i < 2; i++)
        service_stop(&services[i]);
    for (int i = 0; i < RECORDED_TICKS; i++)
        free((void *)load->recording[i].data);
    free(load);
    level_free(&tenfold);
    level_free(&large);
    level_free(&level);
}
