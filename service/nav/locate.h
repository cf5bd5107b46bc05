// Point location on any sort of map: finds the triangle that a point or a body is in.
#pragma once

#include "service/nav/map.h"

// A point on a border between surfaces takes the more open surface.
Spot map_locate(Work *work, const Map *map, Point point);

// Like map_locate, but a body that overhangs a navmesh's edge is on the navmesh, which stops short of the
// real walls.
Spot map_locate_body(Work *work, const Map *map, Point point, double radius);

// The spot that a walker reaches by going straight from `from` to `to`. From the foot of a ramp, one
// direction can lead both up the ramp and under it. The walker then takes the floor that leads to `waypoint`.
Spot map_follow(Work *work, const Map *map, Point from, Point waypoint, Vec2 to);

// The same on a navmesh, for a start that is already located.
Spot map_follow_from(Work *work, const Map *map, Spot from, Point waypoint, Vec2 to);

// Whether a body fits at the spot, and the spot is on that island. With NONE, any island will do.
bool map_body_fits(Work *work, const Map *map, Spot spot, double radius, int island);

// Whether bodies at the two spots could touch if they were near enough. It is always true on a flat map.
bool map_is_same_floor(Work *work, const Map *map, Spot a, Spot b);
