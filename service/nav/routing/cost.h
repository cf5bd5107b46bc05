// The cost of a route, as the search and the index both count it. Costs are integers, so their sums do not
// depend on the order of adding, and a hash of the corners breaks ties. A point therefore has exactly one
// cheapest route, whichever algorithm finds it.
#pragma once

#include "service/nav/map.h"

// Fine enough to tell apart any two routes that a reply could, and coarse enough to count the whole plane.
static inline double cost_per_unit(const Map *map) {
    return 0x1p38 / max_of(box_longer_side(map->box), 64);
}

// The 2 outweighs rounding, so that splitting a leg never makes it cheaper.
static inline int64_t cost_of_leg(double length, double per_unit) {
    return (int64_t)(length * per_unit) + 2;
}

// Of routes that cost the same, the route with the least sum of these wins. They have 40 bits, so that sums
// do not wrap.
static inline uint64_t cost_tie_breaker(int corner) {
    uint64_t mixed = ((uint64_t)corner + 1) * 0x9e3779b97f4a7c15U;
    return (mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9U >> 24;
}
