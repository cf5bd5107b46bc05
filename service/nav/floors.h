// Which floor of a navmesh a point is on.
//
// Games post a body by its feet or by its middle, and it may jump or hug a wall, so a point is seldom on the
// mesh. It is on the floor that is nearest in height, under or over it.
#pragma once

#include "service/nav/map.h"

// Things stand on floors and hang from none, so one overhead counts as this many times as far.
#define OVERHEAD_WEIGHT 3

static inline double floors_gap(double floor_height, double height) {
    return floor_height > height ? OVERHEAD_WEIGHT * (floor_height - height) : height - floor_height;
}

Floors floors_of(Work *work, Arena *arena, const Mesh *mesh, double leeway, double max_step);

// A point that is off its floor by no more than `reach` counts as at the edge: that is the spot's `exact`.
Spot floors_locate(Work *work, const Map *map, Point point, double reach);

// The nearest floor of the island that is right under or over the point; the void if there is none.
Spot floors_locate_on(Work *work, const Map *map, Point point, int island);

// The floor at a point of a wall.
Spot floors_spot_at_wall(Work *work, const Map *map, const Wall *wall, Vec2 at);

// The spot, in the triangle round it from which a straight line leads to the point, if that matters.
Spot floors_set_out(Work *work, const Map *map, Spot from, Point bound_for);

// Where a walker gets to, going straight from a spot.
Spot floors_follow(Work *work, const Map *map, Spot from, Vec2 to);

// Whether a body at one could touch a body at the other, were they near enough on the ground.
bool floors_are_one(Work *work, const Map *map, Spot a, Spot b);
