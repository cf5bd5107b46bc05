// Generates maps whose obstacles do not follow a grid. The same count always gives the same map.
#pragma once

#include "tests/bench/maps.h"

// A JSON map with 60 square units for each hexagon. Their radii are 0.3 to 0.7.
BenchMap outdoors_hexagons(int count);

// A raw level: rolling ground, 200 square, with steep rocks of radius 0.5 to 2.
BenchMap outdoors_rocks(int count);

// The corners run counter-clockwise, and are rounded to a thousandth.
Place hexagon_corner(Hexagon hexagon, int corner);
