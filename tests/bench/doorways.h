// A map of rooms with a door in every doorway.
#pragma once

#include "tests/bench/maps.h"

typedef struct {
    char text[16];
} DoorId;

typedef struct {
    DoorId *ids;
    int count;
} Doorways;

// Turns a map from grid_rooms into a JSON map with doors. The caller frees the ids.
Doorways doorways_add(BenchMap *rooms);
