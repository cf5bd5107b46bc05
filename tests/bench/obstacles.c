// Measures a tower defence whose obstacles stand, change and move, HTTP included, against Detour's tile cache
// and crowd.
#include "tests/bench/benchmarks.h"
#include "tests/bench/detour_crowd.h"
#include "tests/bench/detour_tile_cache.h"
#include "tests/bench/scenes.h"

#include <math.h>
#include <stdlib.h>

enum { CORNERS = 4, SECOND = 30, WARM_UP_SECONDS = 2, CHANGES = 5, MOVING_SECONDS = 2 };

// Each change is followed by a second in which routes may settle, and a second that counts as unchanged.
enum { ALL_SECONDS = WARM_UP_SECONDS + 2 * CHANGES + MOVING_SECONDS + 1 };

// A moving tower goes round a circle of this radius, at one unit a second.
#define ORBIT 0.5

typedef struct {
    Prowl__V1__Obstacle obstacle;
    Prowl__V1__Vector corners[CORNERS], *list[CORNERS];
} PostedTower;

typedef struct {
    TowerField field;
    ServiceProcess service;
    Game *game;
    PostedTower *posted;
    DetourTileCache *tiles;
    DetourCrowd *crowd;
} Match;

// Milliseconds of CPU for a tick, and the share of the creeps that moved.
typedef struct {
    double unchanged, changed, worst_after, moving, walking;
} Costs;

typedef double Player(Match *match, double *walking);

static void leave_goals(Game *game) {
    (void)game;
}

static void open_match(Match *match, const char *binary) {
    const TowerField *field = &match->field;
    GridLevel level = level_new(field->side, field->side, FLOOR);
    scene_open(&match->service, binary, 1, &level);
    level_free(&level);
    Game *game = match->game = game_new("level", field->creep_count, 0);
    game->update = leave_goals;
    match->tiles = detour_tile_cache_new(field);
    match->crowd = detour_crowd_new(detour_tile_cache_mesh(match->tiles), field->creep_count);
    for (int i = 0; i < field->creep_count; i++) {
        scene_add_walker(game, &game->agents[i], (Trip){field->creeps[i], field->goal});
        detour_crowd_add(match->crowd, (Trip){field->creeps[i], field->goal});
    }
    match->posted = allocate((size_t)field->tower_count, sizeof *match->posted);
    game->snapshot.obstacles = allocate((size_t)field->tower_count, sizeof *game->snapshot.obstacles);
    for (PostedTower *tower = match->posted; tower < match->posted + field->tower_count; tower++) {
        prowl__v1__obstacle__init(game->snapshot.obstacles[game->snapshot.n_obstacles++] = &tower->obstacle);
        for (int i = 0; i < CORNERS; i++)
            prowl__v1__vector__init(tower->list[i] = &tower->corners[i]);
        tower->obstacle.points = tower->list;
        tower->obstacle.n_points = CORNERS;
    }
}

static void close_match(Match *match) {
    detour_crowd_free(match->crowd);
    detour_tile_cache_free(match->tiles);
    game_free(match->game);
    free(match->posted);
    service_stop(&match->service);
    towers_free(&match->field);
}

static double play_prowl(Match *match, double *walking) {
    for (int i = 0; i < CORNERS * match->field.tower_count; i++) {
        Place corner = tower_corner(match->field.towers[i / CORNERS], i % CORNERS);
        match->posted[i / CORNERS].corners[i % CORNERS].x = corner.x;
        match->posted[i / CORNERS].corners[i % CORNERS].y = corner.y;
    }
    double seconds = game_step(match->game, &match->service);
    *walking = match->game->moving;
    return 1e3 * seconds;
}

static double play_detour(Match *match, double *walking) {
    double before = clock_thread_seconds();
    detour_tile_cache_update(match->tiles, match->field.towers);
    detour_crowd_update(match->crowd, TICK_SECONDS);
    double seconds = clock_thread_seconds() - before;
    *walking = detour_crowd_moving(match->crowd);
    return 1e3 * seconds;
}

// Adds one change's share to the costs. The tower has already moved.
static void play_change(Match *match, Player *play, Costs *costs) {
    double walking, worst = 0;
    costs->changed += play(match, &walking) / CHANGES;
    for (int tick = 1; tick < SECOND; tick++)
        worst = fmax(worst, play(match, &walking));
    costs->worst_after += worst / CHANGES;
    for (int tick = 0; tick < SECOND; tick++) {
        costs->unchanged += play(match, &walking) / (CHANGES * SECOND);
        costs->walking += walking / (CHANGES * SECOND);
    }
}

static Place orbit_at(int tower, int tick) {
    double angle = tower + tick * TICK_SECONDS / ORBIT;
    return (Place){.x = ORBIT * cos(angle), .y = ORBIT * sin(angle)};
}

static void move_loose_towers(TowerField *field, int tick) {
    for (int i = 0; i < field->loose_count; i++) {
        Place from = tick == 0 ? (Place){0} : orbit_at(i, tick - 1), to = orbit_at(i, tick);
        field->towers[i].x += to.x - from.x;
        field->towers[i].y += to.y - from.y;
    }
}

static void print_row(const char *scene, const char *player, Costs costs) {
    printf("| %-9s | %-6s | %6.2f | %6.2f (%.1f) | %6.2f (%.1f) | %6.2f (%.1f) | %.0f%% |\n", scene, player,
           costs.unchanged, costs.changed, costs.changed / costs.unchanged, costs.worst_after,
           costs.worst_after / costs.unchanged, costs.moving, costs.moving / costs.unchanged,
           100 * costs.walking);
}

static void measure(const char *binary, const char *name, bool is_maze, int scale) {
    static Player *const PLAYERS[] = {play_prowl, play_detour};
    Match match = {.field = towers_new(is_maze, scale, ALL_SECONDS * AGENT_SPEED)};
    open_match(&match, binary);
    Costs costs[2] = {0};
    double walking;
    for (int i = 0; i < 2 * WARM_UP_SECONDS * SECOND; i++)
        PLAYERS[i % 2](&match, &walking);
    for (int change = 0; change < CHANGES; change++) {
        match.field.towers[change] = match.field.sites[change];
        for (int i = 0; i < 2; i++)
            play_change(&match, PLAYERS[i], &costs[i]);
    }
    for (int tick = 0; tick < MOVING_SECONDS * SECOND; tick++) {
        move_loose_towers(&match.field, tick);
        for (int i = 0; i < 2; i++)
            costs[i].moving += PLAYERS[i](&match, &walking) / (MOVING_SECONDS * SECOND);
    }
    print_row(name, "Prowl", costs[0]);
    print_row("", "Detour", costs[1]);
    close_match(&match);
}

static void bench_at_scale(const BenchOptions *options, int scale) {
    printf("%d creeps walk to one goal among %d towers, of which %d move in the last case. A tick is in ms "
           "of CPU,\n"
           "and in brackets as a multiple of a tick with no change.\n\n",
           2000 * scale, 500 * scale, 50 * scale);
    print_heading(
        "Towers | Engine | No change | One changes | Worst of the next second | A tenth move | Walking");
    measure(options->binary, "maze", true, scale);
    measure(options->binary, "scattered", false, scale);
}

void bench_obstacles_500(const BenchOptions *options) {
    bench_at_scale(options, 1);
}

void bench_obstacles_5000(const BenchOptions *options) {
    bench_at_scale(options, 10);
}
