// Point location on a navmesh, where floors may lie above each other.
//
// Games post a body by its feet or by its middle, and it may jump or hug a wall, so a point is seldom exactly
// on the mesh. It belongs to the floor that is nearest in height, below or above it.
#pragma once

#include "service/nav/map.h"

// Bodies stand on floors and never hang from them, so a floor overhead counts as this many times as far.
#define OVERHEAD_WEIGHT 3

// A point belongs to a nearby edge, and not to a floor far below it, if the edge is this many times nearer.
#define EDGE_PREFERENCE 3

static inline double floors_gap(double floor_height, double height) {
    return floor_height > height ? OVERHEAD_WEIGHT * (floor_height - height) : height - floor_height;
}

// How far past an edge a body can stand. Engines shrink a navmesh by about 0.5, and a body may be up on a
// crate. A large `max_step` implies that the game's units are smaller than metres.
static inline double floors_overhang(const Floors *floors) {
    return max_of(1, floors->max_step);
}

// Fills in the triangle grids and the range of heights.
void floors_build_grids(Work *work, Arena *arena, const Mesh *mesh, Floors *floors);

// Makes a copy of a stored map's Floors serve `mesh`, which was carved from the `stored` mesh.
void floors_derive(Work *work, Arena *arena, const Mesh *mesh, const Mesh *stored, Floors *floors);

// The true height of the floor at a point of the triangle.
double floors_height_in(Work *work, const Map *map, int triangle, Vec2 at);

// A point that is off its floor by at most `reach` snaps to the floor's edge. The spot's `exact` is then on
// the edge, while its `position` stays.
Spot floors_locate(Work *work, const Map *map, Point point, double reach);

// The nearest floor directly below or above the point, or the void if there is none. `island` restricts the
// search, unless it is NONE.
Spot floors_locate_on(Work *work, const Map *map, Point point, int island);

// Lists the point of each floor that is directly below or above `at`.
void floors_list_at(Work *work, const Map *map, Vec2 at, PointList *floors);

// The height that the floor gains for each unit along each axis.
Vec2 floors_gradient_at(Work *work, const Map *map, Spot spot);

// The spot on the floor at a point of a wall.
Spot floors_spot_at_wall(Work *work, const Map *map, const Wall *wall, Vec2 at);

// The spot that a walker reaches by going straight from `from` to `to`, as a navmesh's "move along surface".
Spot floors_follow(Work *work, const Map *map, Spot from, Vec2 to);

// Like floors_follow, but where a ramp and the floor under it part, it takes the one that leads to
// `waypoint`.
Spot floors_follow_toward(Work *work, const Map *map, Spot from, Point waypoint, Vec2 to);

// Returns how much of a straight step the floor's edges allow. The step may slide along an edge.
double floors_sweep(Work *work, const Map *map, Spot from, Vec2 direction, double distance);

// Whether bodies at the two spots could touch, if they were near enough horizontally.
bool floors_are_same(Work *work, const Map *map, Spot a, Spot b);
