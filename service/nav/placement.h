// A body as sight and combat need it: an upright cylinder, located on the map.
#pragma once

#include "service/nav/locate.h"

typedef struct {
    Point point; // as the game posted it
    Spot spot;
    double radius, height;
    bool leaves_walls; // true for an agent, which walks out of a wall and is hidden until it has
} Placement;

// The default height of a body.
double placement_usual_height(const Map *map, double radius);

// How far past a navmesh's edge a body still counts as on it. A navmesh stops short of the real walls.
double placement_overhang(const Map *map, double radius);

Placement placement_of(Work *work, const Map *map, Point point, double radius, double height);

// Locates a flyer on a navmesh: on the floor under it, or else on the edge of the gap that it is over.
Spot placement_locate_flyer(Work *work, const Map *map, Point point);

// How far past a navmesh's edge the body is, or infinity if it is on no floor at all.
double placement_past_edge(const Map *map, const Placement *body);

// The range of heights in which a shot hits the body.
Span placement_heights(const Map *map, const Placement *body);

// Whether the two bodies overlap in height.
static inline bool placements_are_level(const Placement *a, const Placement *b) {
    return a->point.height <= b->point.height + b->height && b->point.height <= a->point.height + a->height;
}
