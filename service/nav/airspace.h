// Queries about the air over a navmesh: the floors under and over a point, and what bars a line through it.
#pragma once

#include "service/nav/map.h"
#include "service/nav/query_filter.h"

// The triangles that have the floor's true heights.
static inline const Mesh *airspace_finest_mesh(const Map *map) {
    return map->floors.detail.heights ? &map->floors.detail : &map->mesh;
}

static inline const TriangleGrid *airspace_finest_grid(const Map *map) {
    return map->floors.detail.heights ? &map->floors.detail_grid : &map->floors.grid;
}

// The heights of the nearest floors. Each is infinite if there is none.
typedef struct {
    double below, above;
} FloorsAround;

// A floor at the point's own height is below it.
FloorsAround airspace_floors_around(Work *work, const Map *map, Point point);

// The floor that a body in the air is over, or the void. On a raw level nothing is between the two. A body
// that is sunk in a floor by a little is over that floor.
Spot airspace_floor_under(Work *work, const Map *map, Point point);

// Whether some floor is over the line, and less than `room` above it or lower than `ceiling`.
bool airspace_has_floor_over(Work *work, const Map *map, Point from, Point to, double room, double ceiling);

// Whether the line passes within `margin` of the air over an obstacle, a closed door, or an area that affects
// a body with that filter. That air reaches up to the next floor.
bool airspace_is_barred(Work *work, const Map *map, const QueryFilter *filter, Point from, Point to,
                        double margin);
