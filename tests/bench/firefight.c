// Measures a fight of riflemen, who pick places and hold claims, against the battle, whose presets do
// neither.
#include "tests/bench/benchmarks.h"
#include "tests/bench/scenes.h"

enum { AGENTS = 1000, PLAYERS = 50, SECONDS = 15, TICKS_PER_TURN = 30 };

typedef struct {
    const char *name;
    ServiceProcess service;
    Game *game;
    double seconds, worst, moving, fighting, shots, memory; // for one agent on one tick, except `worst`
} Contender;

static void play_turn(Contender *contender) {
    Game *game = contender->game;
    double each = 1.0 / SECONDS / TICKS_PER_TURN / (double)game->snapshot.n_agents;
    for (int tick = 0; tick < TICKS_PER_TURN; tick++) {
        double seconds = game_step(game, &contender->service);
        contender->seconds += each * seconds;
        contender->worst = seconds > contender->worst ? seconds : contender->worst;
        contender->moving += game->moving / SECONDS / TICKS_PER_TURN;
        contender->shots += each * (double)game->reply->n_projectiles;
        for (size_t i = 0; i < game->reply->n_agents; i++) {
            contender->fighting += each * (game->reply->agents[i]->target.len > 0);
            contender->memory += each * (double)game->reply->agents[i]->memory.len;
        }
    }
}

void bench_firefight(const BenchOptions *options) {
    GridLevel level;
    if (!level_load(&level, options->data, "den520d"))
        return;
    GridLevel tenfold = level_repeat(&level, 5, 2);
    Contender contenders[] = {
        {.name = "battle, 1,000"}, {.name = "riflemen, 1,000"}, {.name = "riflemen, 10,000"}};
    for (int i = 0; i < COUNT_OF(contenders); i++)
        scene_open(&contenders[i].service, options->binary, 1, i == 2 ? &tenfold : &level);
    contenders[0].game = scene_battle(&contenders[0].service, &level, AGENTS, PLAYERS);
    contenders[1].game = scene_firefight(&level, AGENTS);
    contenders[2].game = scene_firefight(&tenfold, 10 * AGENTS);
    // The contenders take turns by the second of game time, so that a busy machine slows all alike.
    for (int second = 0; second < SECONDS; second++)
        for (int i = 0; i < COUNT_OF(contenders); i++)
            play_turn(&contenders[i]);
    printf("The first %d s at 30 Hz on `den520d`, as protobuf. The 10,000 have ten copies of the map.\n\n",
           SECONDS);
    print_heading(
        "Scene | µs per agent per tick | Ratio to the row above | Worst tick, ms | With a target | Moving | "
        "Shots in the air for 100 agents | `memory`");
    for (Contender *row = contenders; row < contenders + COUNT_OF(contenders); row++) {
        printf("| %-16s | %.1f | %.2f | %.1f | %.0f%% | %.0f%% | %.0f | %.0f |\n", row->name,
               1e6 * row->seconds, row->seconds / row[-(row > contenders)].seconds, 1e3 * row->worst,
               100 * row->fighting, 100 * row->moving, 100 * row->shots, row->memory);
        game_free(row->game);
        service_stop(&row->service);
    }
    level_free(&tenfold);
    level_free(&level);
}
