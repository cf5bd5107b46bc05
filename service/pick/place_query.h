// What a pick asks of places, and where it is told that they are.
#pragma once

#include "service/nav/placement.h"

// The limits of one list. It follows the shadows of at most MAX_LOOKERS picks.
enum { MAX_PLACES = 4096, MAX_PLACE_GROUPS = 16384, MAX_LOOKERS = 4 };

typedef struct PlaceScratch PlaceList;

// A pick whose sight matters.
typedef struct {
    int pick;
    Placement placement;
    bool rules_out; // a place that it sees cannot win, so the list may leave that place out
} PlaceLooker;

typedef struct {
    Vec3 centre;
    double range;
    PlaceLooker lookers[MAX_LOOKERS];
    int looker_count;
} PlaceQuery;

// Where a place, or every place of a group, is. It is finite.
typedef struct {
    Box box;
    Span heights;
    double least_route; // no route there is shorter; 0 if only the straight line is known
} Extent;
