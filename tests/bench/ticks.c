// Measures what an agent costs, HTTP included, against DetourCrowd and against libraries that only read and
// write the JSON.
#include "tests/bench/benchmarks.h"
#include "tests/bench/detour_crowd.h"
#include "tests/bench/json_peers.h"
#include "tests/bench/scenes.h"

#include <stdlib.h>

// The contenders take turns by the second of game time, so that a busy machine slows both alike.
enum { AGENTS = 1000, PLAYERS = 50, SECONDS = 30, TICKS_PER_TURN = 30, JSON_TICKS_PER_TURN = 4 };

// Microseconds, bytes or a share, for one agent on one tick.
typedef struct {
    double protobuf, json, jansson, node, detour;
    double walking, detour_walking;
    double bytes[2][2], memory; // `bytes` is indexed by WireKind, then by request or reply
} Costs;

static void play_json_tick(ServiceProcess *service, Game *game, Costs *costs, double each) {
    Bytes request = game_write(game, WIRE_JSON);
    double before = clock_read(service->cpu_clock);
    client_tick(&service->client, WIRE_JSON, request);
    costs->jansson += 1e6 * each * jansson_seconds(request.data, service->client.reply);
    costs->json += 1e6 * each * (clock_read(service->cpu_clock) - before);
    costs->bytes[WIRE_JSON][0] += each * (double)request.size;
    costs->bytes[WIRE_JSON][1] += each * (double)service->client.reply_size;
}

static void play_turn(ServiceProcess *service, Game *game, Costs *costs) {
    double each = 1.0 / SECONDS / TICKS_PER_TURN / AGENTS;
    for (int tick = 0; tick < TICKS_PER_TURN; tick++) {
        costs->protobuf += 1e6 * each * game_step(game, service);
        costs->walking += each * AGENTS * game->moving;
        costs->bytes[WIRE_PROTOBUF][0] += each * (double)game->request.size;
        costs->bytes[WIRE_PROTOBUF][1] += each * (double)service->client.reply_size;
        for (int i = 0; i < AGENTS; i++)
            costs->memory += each * (double)game->agents[i].agent.memory.len;
        if (tick >= TICKS_PER_TURN - JSON_TICKS_PER_TURN)
            play_json_tick(service, game, costs, each * TICKS_PER_TURN / JSON_TICKS_PER_TURN);
    }
}

static void play_detours_turn(DetourCrowd *peer, GridLevel *level, Costs *costs) {
    double each = 1.0 / SECONDS / TICKS_PER_TURN / AGENTS;
    for (int tick = 0; tick < TICKS_PER_TURN; tick++) {
        double before = clock_thread_seconds();
        detour_crowd_update(peer, TICK_SECONDS);
        costs->detour += 1e6 * each * (clock_thread_seconds() - before);
        costs->detour_walking += each * AGENTS * detour_crowd_moving(peer);
        detour_crowd_renew_goals(peer, level);
    }
}

// `peer` may be NULL.
static Costs measure(ServiceProcess *service, Game *game, DetourCrowd *peer) {
    Costs costs = {0};
    game_warm_up(game, service);
    if (peer)
        play_detours_turn(peer, game->level, &(Costs){0});
    for (int second = 0; second < SECONDS; second++) {
        play_turn(service, game, &costs);
        if (peer)
            play_detours_turn(peer, game->level, &costs);
    }
    costs.node = 1e6 / AGENTS * node_seconds(game->request.data, service->client.reply);
    game_free(game);
    return costs;
}

static Game *new_chase(BenchMap *map, Chase *chase, int targets) {
    *chase = chase_on(map, AGENTS, targets, 2 * SECONDS * TICKS_PER_TURN);
    return scene_chase(chase, "level");
}

static void print_row(const char *name, Costs costs) {
    printf("| %-34s | %4.1f | %4.1f | %4.1f | %4.1f | %.0f, %.0f | %.0f, %.0f | %.0f | %.0f%% |\n", name,
           costs.protobuf, costs.json, costs.jansson, costs.node, costs.bytes[WIRE_PROTOBUF][0],
           costs.bytes[WIRE_PROTOBUF][1], costs.bytes[WIRE_JSON][0], costs.bytes[WIRE_JSON][1], costs.memory,
           100 * costs.walking);
}

void bench_ticks(const BenchOptions *options) {
    const char *binary = options->binary;
    BenchMap map;
    if (!maps_make(&map, options->data, "den520d"))
        return;
    ServiceProcess service;
    scene_open(&service, binary, 1, &map.grid);
    Trip trips[AGENTS];
    Game *game = scene_crowd(&map.grid, AGENTS, trips);
    Chase chases[2];
    Detour *detour = detour_new(&map);
    DetourCrowd *peer = detour_crowd_new(detour, AGENTS);
    for (int i = 0; i < AGENTS; i++)
        detour_crowd_add(peer, trips[i]);
    Costs crowd = measure(&service, game, peer);
    printf("1,000 agents for 30 s at 30 Hz, in µs of CPU and in bytes, per agent per tick.\n"
           "DetourCrowd takes %.1f for the crowd, with %.0f%% moving.\n\n",
           crowd.detour, 100 * crowd.detour_walking);
    print_heading("Scene | Protobuf | JSON | jansson | Node | Protobuf bytes in, out | JSON bytes in, out | "
                  "`memory` | Moving");
    print_row("crowd, `den520d`", crowd);
    print_row("battle, `den520d`",
              measure(&service, scene_battle(&service, &map.grid, AGENTS, PLAYERS), NULL));
    print_row("battle, `tank-arena`", measure(&service, scene_battle(&service, NULL, AGENTS, PLAYERS), NULL));
    print_row("chase of 50 targets, `den520d`",
              measure(&service, new_chase(&map, &chases[0], PLAYERS), NULL));
    print_row("chase of 1,000 targets, `den520d`",
              measure(&service, new_chase(&map, &chases[1], AGENTS), NULL));
    detour_crowd_free(peer);
    detour_free(detour);
    service_stop(&service);
    for (int i = 0; i < COUNT_OF(chases); i++)
        chase_free(&chases[i]);
    map_free(&map);
}
