// The parts of the floor that a disc cannot leave, because the gaps round them are too narrow. They are found
// by flood fill, lazily: two floods take turns until they meet or the smaller ends.
//
// Components spare a search for a place that cannot be reached, and change no answer. A gap that the flood
// misses only joins two components in one.
#pragma once

#include "service/base/paged_array.h"
#include "service/nav/map.h"

typedef struct {
    int joined_to; // a union-find forest
    int size;      // the edges that it has taken from its frontier
    int next;      // in `frontier`
    IntList frontier;
    Box box;
} ComponentFlood;

// Set the first three members, and zero the rest.
typedef struct {
    Work *work;
    const Map *map;
    double radius;
    PagedArray flood_at; // by edge: one more than the index of the flood that has reached it
    LIST(ComponentFlood) floods;
} Components;

// For two spots where the disc fits. Floods for at most about that many steps, and returns false if the spots
// are then known to be apart.
bool components_may_join(Components *components, Spot a, Spot b, int64_t steps);

// A box round all that the disc can reach from the spot, as far as is known. Each call floods a little
// farther.
Box components_box(Components *components, Spot spot);
