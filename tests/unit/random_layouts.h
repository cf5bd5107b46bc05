// Seeded random levels of several kinds, with doors. Each covers about the square from the origin to `size`.
#pragma once

#include "service/nav/bake/layout.h"

// Outlines on whole coordinates, so that nearly everything is collinear, touches or overlaps.
Layout random_coarse_outlines(int size);

// Concave shapes, thin walls and round pillars, at any angle.
Layout random_clutter(int size);

// A grid with a tenth to a third of its cells blocked.
Layout random_noise(int size);

// Trees that are single cells, or hexagons.
Layout random_forest(int size);

// Square rooms, with a doorway in most walls.
Layout random_rooms(int size);

// A navmesh: a sheet of steps with holes, and loose triangles that slope through it.
Layout random_steps(int size);

// A navmesh: storeys with holes, joined by ramps.
Layout random_storeys(int size);

// By the even-odd rule.
bool polygon_contains(const Polygon *polygon, Vec2 point);
