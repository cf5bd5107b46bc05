// The gaps that are too narrow for a disc. Each is a line from a corner to the nearest point of another wall.
// A disc can get between two spots where it fits exactly if a point can, without crossing a gap.
#pragma once

#include "service/nav/field/travel_costs.h"

// A gap is listed once for each triangle that it runs through or along.
typedef struct {
    Vec2 start, direction;
    int next; // one more than the index of the triangle's next gap
} Gap;

typedef struct {
    Work *work;
    LIST(Gap) items;
    PagedArray first; // by triangle: one more than an index
} Gaps;

Gaps gaps_find(const TravelCosts *costs);

static inline bool gaps_are_in(const Gaps *gaps, int triangle) {
    return gaps->items.count > 0 && *paged_array_at(gaps->work, gaps->first, triangle) != 0;
}

// For a point and a line in the triangle: returns the part of the line that no gap parts from the point, as
// shares of the line. If there is no such part, `enter` is not below `leave`.
Span gaps_clip(const Gaps *gaps, int triangle, Vec2 point, Segment line);

// Whether a gap lies between two points of the triangle.
bool gaps_part(const Gaps *gaps, int triangle, Vec2 one, Vec2 other);
