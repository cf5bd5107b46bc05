// The discs that a spawn has placed so far, for overlap tests.
#pragma once

#include "service/nav/locate.h"

typedef struct {
    Spot centre;
    double radius;
} Disc;

typedef struct {
    int first, count;
    BoxTree tree;
} DiscBatch;

// The logarithmic method: all but the last few discs are in batches that double in size, each with a static
// tree.
typedef struct {
    Work *work;
    const Map *map;
    LIST(Disc) discs;
    LIST(DiscBatch) batches;
    int indexed;
    Box floor; // contains all of the map's floor
} Occupancy;

Occupancy occupancy_new(Work *work, const Map *map);

// Later queries go to this view of the same map.
void occupancy_use_map(Occupancy *taken, const Map *map);

void occupancy_add(Occupancy *taken, Disc disc);

// Removes all but the first `count` discs.
void occupancy_truncate(Occupancy *taken, int count);

// Returns a placed disc that `disc` would overlap, or NULL.
const Disc *occupancy_find(const Occupancy *taken, Disc disc);
