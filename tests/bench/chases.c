// Measures whole ticks of a chase on a new service, against DetourCrowd on the same chase.
#include "tests/bench/benchmarks.h"
#include "tests/bench/detour_crowd.h"
#include "tests/bench/scenes.h"

// The contenders take turns by the second of game time, so that a busy machine slows both alike.
enum { TARGETS = 8, TICKS = 300, TICKS_PER_TURN = 30 };

// Seconds of CPU and shares of the agents, summed over the ticks.
typedef struct {
    double seconds, moving;
    double first, slowest_later;
} ChaseTotals;

static void add_tick(ChaseTotals *totals, int tick, double seconds, double moving) {
    totals->seconds += seconds;
    totals->moving += moving;
    if (tick == 0)
        totals->first = seconds;
    else
        totals->slowest_later = max_of(totals->slowest_later, seconds);
}

static double step_peer(DetourCrowd *peer, const Chase *chase, int tick) {
    double before = clock_thread_seconds();
    detour_crowd_follow(peer, &chase->tracks[tick * chase->targets], chase->targets);
    detour_crowd_update(peer, TICK_SECONDS);
    return clock_thread_seconds() - before;
}

static void play(ServiceProcess *service, Detour *detour, const Chase *chase, ChaseTotals *ours,
                 ChaseTotals *theirs) {
    Game *game = scene_chase(chase, "level");
    DetourCrowd *peer = detour_crowd_new(detour, chase->agents);
    for (int i = 0; i < chase->agents; i++)
        detour_crowd_add(peer, (Trip){chase->starts[i], chase->tracks[i % chase->targets]});
    for (int turn = 0; turn < TICKS; turn += TICKS_PER_TURN) {
        for (int tick = turn; tick < turn + TICKS_PER_TURN; tick++) {
            double seconds = game_step(game, service);
            add_tick(ours, tick, seconds, game->moving);
        }
        for (int tick = turn; tick < turn + TICKS_PER_TURN; tick++) {
            double seconds = step_peer(peer, chase, tick);
            add_tick(theirs, tick, seconds, detour_crowd_moving(peer));
        }
    }
    detour_crowd_free(peer);
    game_free(game);
}

static void measure(const char *binary, BenchMap *map, int agents) {
    Chase chase = chase_on(map, agents, TARGETS, TICKS);
    Detour *detour = detour_new(map);
    ServiceProcess service;
    service_start(&service, binary, 1);
    service_store_map(&service, "level", map);
    scene_store_monsters(&service);
    ChaseTotals ours = {0}, theirs = {0};
    play(&service, detour, &chase, &ours, &theirs);
    double each = 1e6 / TICKS / agents, later = (ours.seconds - ours.first) / (TICKS - 1);
    printf("| %-15s | %6.1f | %6.1f | %5.2f | %3.0f%% | %3.0f%% | %6.1f | %5.1f | %5.1f |\n",
           map_label(map).text, each * ours.seconds, each * theirs.seconds, ours.seconds / theirs.seconds,
           100 * ours.moving / TICKS, 100 * theirs.moving / TICKS, 1e3 * ours.first, ours.first / later,
           ours.slowest_later / later);
    service_stop(&service);
    detour_free(detour);
    chase_free(&chase);
}

static void measure_maps(const BenchOptions *options, int agents) {
    printf(
        "%d agents chase %d targets for the first %.0f s of a new service, in µs of CPU per agent per tick.\n"
        "The ratio is Prowl's time over DetourCrowd's. A later tick is the mean of all but the first.\n\n",
        agents, TARGETS, TICKS * TICK_SECONDS);
    print_heading("Map | Prowl | DetourCrowd | Ratio | Moving, Prowl | DetourCrowd | First tick, ms | over a "
                  "later tick | Slowest other tick, over a later tick");
    BenchMap map;
    for (int next = 0; maps_next(&map, options, &next); map_free(&map))
        measure(options->binary, &map, agents);
}

void bench_chase_100(const BenchOptions *options) {
    measure_maps(options, 100);
}

void bench_chase_1000(const BenchOptions *options) {
    measure_maps(options, 1000);
}
