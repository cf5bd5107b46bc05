// Measures chases with many radii and with closed doors, each against its plain case.
#include "service/nav/doors.h"
#include "tests/bench/baked.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/doorways.h"
#include "tests/bench/job.h"
#include "tests/bench/scenes.h"

#include <stdlib.h>

// The two cases take turns by the second of game time, so that a busy machine slows both alike.
enum { TARGETS = 8, TICKS = 300, TICKS_PER_TURN = 30 };
enum { RADII = 40, RADII_AGENTS = 200, DOOR_AGENTS = 100 };
enum { MATCHES = 48, MATCH_AGENTS = 20, MATCH_TARGETS = 2, MATCH_CLOSED_DOORS = 60 };

// Games that take turns, tick by tick, on one new service.
typedef struct Case {
    ServiceProcess service;
    Game *games[MATCHES];
    int game_count;
    const Doorways *doors;
    int toggled_doors; // before each tick, one of this many is toggled
    uint64_t random;
    double seconds, first, moving;
} Case;

static void open_cases(Case pair[2], const char *binary, const BenchMap *map, const Doorways *doors) {
    for (int i = 0; i < 2; i++) {
        pair[i] = (Case){.doors = doors, .random = 1};
        service_start(&pair[i].service, binary, 1);
        service_store_map(&pair[i].service, "level", map);
        scene_store_monsters(&pair[i].service);
    }
}

// Adds a game to both cases, and returns the varied case's.
static Game *add_game(Case pair[2], const Chase *chase) {
    Game *game = NULL;
    for (Case *side = pair; side < pair + 2; side++) {
        game = side->games[side->game_count++] = scene_chase(chase, "level");
        if (side->doors)
            game->snapshot.closed_doors = allocate((size_t)side->doors->count, sizeof(ProtobufCBinaryData));
    }
    return game;
}

static void toggle(Game *game, const DoorId *door) {
    Prowl__V1__Snapshot *snapshot = &game->snapshot;
    for (size_t i = 0; i < snapshot->n_closed_doors; i++) {
        if (snapshot->closed_doors[i].data == (const uint8_t *)door->text) {
            snapshot->closed_doors[i] = snapshot->closed_doors[--snapshot->n_closed_doors];
            return;
        }
    }
    snapshot->closed_doors[snapshot->n_closed_doors++] = game_text(door->text);
}

static void play_tick(Case *side, int tick) {
    for (int i = 0; i < side->game_count; i++) {
        Game *game = side->games[i];
        if (side->toggled_doors > 0)
            toggle(game,
                   &side->doors
                        ->ids[(side->doors->count / 2 + random_below(&side->random, side->toggled_doors)) %
                              side->doors->count]);
        double seconds = game_step(game, &side->service);
        side->seconds += seconds;
        side->first += tick == 0 ? seconds : 0;
        side->moving += game->moving / side->game_count / TICKS;
    }
}

// Also closes the cases.
static void compare(const char *name, Case pair[2]) {
    for (int turn = 0; turn < TICKS; turn += TICKS_PER_TURN)
        for (int i = 0; i < 2; i++)
            for (int tick = turn; tick < turn + TICKS_PER_TURN; tick++)
                play_tick(&pair[i], tick);
    double each = 1e6 / TICKS / pair->game_count / (double)pair->games[0]->snapshot.n_agents;
    printf("| %-52s | %5.1f | %5.1f | %5.2f | %5.2f | %3.0f%% |\n", name, each * pair[0].seconds,
           each * pair[1].seconds, pair[1].seconds / pair[0].seconds, pair[1].first / pair[0].first,
           100 * pair[1].moving);
    for (int i = 0; i < 2; i++) {
        for (int game = 0; game < pair[i].game_count; game++)
            game_free(pair[i].games[game]);
        service_stop(&pair[i].service);
    }
}

static void vary_radii(const BenchOptions *options, BenchMap *map) {
    Chase chase = chase_on(map, RADII_AGENTS, TARGETS, TICKS);
    Case pair[2];
    open_cases(pair, options->binary, map, NULL);
    char monsters[RADII][MAX_NAME];
    for (int i = 0; i < RADII; i++) {
        snprintf(monsters[i], sizeof monsters[i], "hunter%d", i);
        scene_store_hunter(&pair[1].service, monsters[i], 0.2 + 0.01 * i);
    }
    Game *game = add_game(pair, &chase);
    for (int i = 0; i < RADII_AGENTS; i++)
        game->agents[i].agent.monster = game_text(monsters[i * RADII / RADII_AGENTS]);
    compare("200 chasers of 40 radii, from 0.2 to 0.59", pair);
    chase_free(&chase);
}

static void vary_toggling(const BenchOptions *options, BenchMap *map, const Doorways *doors) {
    Chase chase = chase_on(map, DOOR_AGENTS, TARGETS, TICKS);
    for (int is_random = 0; is_random < 2; is_random++) {
        Case pair[2];
        open_cases(pair, options->binary, map, doors);
        add_game(pair, &chase);
        pair[1].toggled_doors = is_random ? doors->count : 1;
        compare(is_random ? "100 chasers, a random door toggled on each tick"
                          : "100 chasers, the same door toggled on each tick",
                pair);
    }
    chase_free(&chase);
}

typedef struct {
    BenchMap *source;
    const Map *map;
    const char *closed[MATCH_CLOSED_DOORS];
    Chase *chase;
} MatchScript;

// The targets keep to the open doors.
static void write_match(Faults *faults, void *context) {
    MatchScript *script = context;
    const Map *map = doors_close(faults->work, script->map, script->closed, MATCH_CLOSED_DOORS);
    *script->chase = chase_new(script->source, map, MATCH_AGENTS, MATCH_TARGETS, TICKS);
}

static void vary_matches(const BenchOptions *options, BenchMap *map, const Doorways *doors) {
    BakedMap baked;
    baked_open(&baked, map);
    Case pair[2];
    open_cases(pair, options->binary, map, doors);
    Chase chases[MATCHES];
    for (int i = 0; i < MATCHES; i++) {
        MatchScript script = {map, baked.map, .chase = &chases[i]};
        for (int door = 0; door < MATCH_CLOSED_DOORS; door++)
            script.closed[door] = doors->ids[random_below(&map->grid.random, doors->count)].text;
        job_time(map->name, write_match, &script);
        Prowl__V1__Snapshot *snapshot = &add_game(pair, &chases[i])->snapshot;
        for (int door = 0; door < MATCH_CLOSED_DOORS; door++)
            snapshot->closed_doors[snapshot->n_closed_doors++] = game_text(script.closed[door]);
    }
    compare("48 matches of 20 chasers, each with 60 closed doors", pair);
    for (int i = 0; i < MATCHES; i++)
        chase_free(&chases[i]);
    baked_close(&baked);
}

void bench_variations(const BenchOptions *options) {
    printf("Chases for the first %.0f s of a new service, in µs of CPU per agent per tick. The plain case "
           "has one radius,\n"
           "and every door open. The radii are on `Aftershock`, and the 1,200 doors are in `rooms-625`.\n\n",
           TICKS * TICK_SECONDS);
    print_heading("Variation | Plain | Varied | Ratio | Ratio of first ticks | Moving");
    BenchMap map;
    if (maps_pick(options, "Aftershock") && maps_make(&map, options->data, "Aftershock")) {
        vary_radii(options, &map);
        map_free(&map);
    }
    if (maps_pick(options, "rooms-625") && maps_make(&map, options->data, "rooms-625")) {
        Doorways doors = doorways_add(&map);
        vary_toggling(options, &map, &doors);
        vary_matches(options, &map, &doors);
        free(doors.ids);
        map_free(&map);
    }
}
