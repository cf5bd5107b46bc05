#include "tests/bench/chase.h"

#include "service/nav/routing/router.h"
#include "tests/bench/baked.h"
#include "tests/bench/common.h"
#include "tests/bench/job.h"
#include "tests/bench/pace.h"

#include <stdlib.h>

#define PLAYER_STEP (3 * TICK_SECONDS)
#define PLAYER_RADIUS 0.48

enum { MAX_IDLE_ROUTES = 100 };

typedef struct {
    Chase *chase;
    GridLevel *grid;
    const Map *map;
    int ticks;
} Script;

static Place rounded_place(const GridLevel *grid, Vec2 at) {
    double x = rint(1e4 * at.x) / 1e4, y = rint(1e4 * at.y) / 1e4;
    return (Place){x, y, grid->ground ? grid->ground(x, y) : 0};
}

static void write_track(const Script *script, Router *router, int target) {
    Point at = place_point(level_random_place(script->grid, 0.5));
    double along = 0; // how far into the next leg the next tick falls
    for (int tick = 0, idle_routes = 0; tick <= script->ticks; idle_routes++) {
        if (idle_routes > MAX_IDLE_ROUTES)
            die("a target", "it has nowhere to go");
        Route route = router_find_shortest(router, at, place_point(level_random_place(script->grid, 0.5)));
        for (int i = 1; i < route.count; i++) {
            Vec2 from = route.points[i - 1].at, leg = vec2_sub(route.points[i].at, from);
            double length = vec2_distance(from, route.points[i].at);
            while (along < length && tick <= script->ticks) {
                script->chase->tracks[tick++ * script->chase->targets + target] =
                    rounded_place(script->grid, vec2_along(from, leg, along / length));
                along += PLAYER_STEP;
                idle_routes = 0;
            }
            along -= length;
        }
        at = route.points[route.count - 1];
    }
}

static void write_tracks(Faults *faults, void *context) {
    const Script *script = context;
    Router *router = router_new(faults->work, script->map, PLAYER_RADIUS);
    for (int target = 0; target < script->chase->targets; target++)
        write_track(script, router, target);
}

Chase chase_new(BenchMap *map, const Map *baked, int agents, int targets, int ticks) {
    Chase chase = {agents, targets, map_is_raw(map), allocate((size_t)agents, sizeof(Place)),
                   allocate((size_t)(ticks + 1) * (size_t)targets, sizeof(Place))};
    for (int i = 0; i < agents; i++)
        chase.starts[i] = level_random_place(&map->grid, 0.5);
    job_time(map->name, write_tracks, &(Script){&chase, &map->grid, baked, ticks});
    return chase;
}

Chase chase_on(BenchMap *map, int agents, int targets, int ticks) {
    BakedMap baked;
    baked_open(&baked, map);
    Chase chase = chase_new(map, baked.map, agents, targets, ticks);
    baked_close(&baked);
    return chase;
}

void chase_free(Chase *chase) {
    free(chase->starts);
    free(chase->tracks);
}
