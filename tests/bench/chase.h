// The script of a chase: where the agents start, and where each target is on each tick.
#pragma once

#include "service/nav/map.h"
#include "tests/bench/maps.h"

// Agent i chases target i modulo `targets`.
typedef struct {
    int agents, targets;
    bool is_on_xz;
    Place *starts;
    Place *tracks; // by tick, then by target
} Chase;

// The agents start in random cells. Each target walks the shortest routes between random cells of `baked`, at
// a speed of 3, and never stops. The tracks last for `ticks` ticks after the first.
Chase chase_new(BenchMap *map, const Map *baked, int agents, int targets, int ticks);

// Like chase_new, but bakes the map itself.
Chase chase_on(BenchMap *map, int agents, int targets, int ticks);

void chase_free(Chase *chase);
