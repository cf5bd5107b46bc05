// Picks the floor of a navmesh that a posted obstacle stands on, by the rules for a map's own obstacles.
#pragma once

#include "service/nav/bake/layout.h"
#include "service/nav/bake/triangulator.h"

// `covered` lists the triangles of a carving that the polygon covers from above. Keeps those that it stands
// on, and returns the range of their heights.
Span own_floor_keep(const Map *stored, const Triangulator *carving, const Polygon *polygon, IntList *covered);
