// Thickens lines and flat contours into thin rectangles, since a bake accepts only areas.
#pragma once

#include "api/importers/tiled/contour.h"
#include "service/nav/bake/layout.h"

typedef LIST(Polygon) Polygons;

// Returns half of a line's thickness. The result and `extent`, the map's size, are in the game's units.
double thicken_half_width(double scale, double extent);

// Whether the contour lies within `half_width` of a straight line. Gives the line's two `ends`.
bool thicken_is_line(Contour contour, double half_width, Vec2 *ends);

// Appends the contour as wall polygons, the first of which has some area. An open or flat contour grows by
// `half_width` at its sides and ends.
void thicken_add_walls(Work *work, Contour contour, double half_width, Polygons *walls);
