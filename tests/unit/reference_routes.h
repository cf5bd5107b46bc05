// Shortest routes by brute force, to check the router against. Only the baked triangles are shared with it.
//
// For a disc, the graph has every tangent between circles round the corners, and the arcs between those
// tangents, each tested against every wall. For a point, it has every line between two corners that stays on
// the floor.
#pragma once

#include "service/nav/map.h"

typedef struct Reference Reference;

// `map` has every door open, and `is_closed` is by door.
Reference *reference_new(Work *work, const Map *map, const bool *is_closed, double radius);

bool reference_fits(const Reference *reference, Spot spot);

// Returns the shortest length from spot i to spot j at [i * count + j], which is infinite if there is no
// route. The body must fit at every spot.
const double *reference_lengths(Reference *reference, const Spot *spots, int count);

// Whether the body can follow the points from the first spot, and ends at `end` unless that is NULL.
bool reference_allows(Reference *reference, Spot start, const Point *points, int count, const Spot *end);
