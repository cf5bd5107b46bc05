// Ground of a special kind, such as mud or a ladder.
#pragma once

#define MAX_AREA_COST 1e6
#define MIN_AREA_SPEED 1e-3
#define MAX_AREA_SPEED 1e3

// The kind of area that a platformer climbs.
#define LADDER_KIND "ladder"

typedef struct {
    const char *kind; // "" if the area has none
    double cost;      // of each unit of length in the area; at least 1
    double speed;     // multiplies a walker's speed
} Area;
