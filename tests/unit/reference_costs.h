// Cheapest routes over areas and links by brute force, to check the flow field against: Dijkstra's algorithm
// on a fine lattice of points, each joined to its neighbours in 48 directions. Costs come from the layout's
// own outlines.
#pragma once

#include "service/nav/bake/layout.h"
#include "service/nav/query_filter.h"

enum { POINTS_PER_UNIT = 5 };

typedef struct CostReference CostReference;

// For a flat map that covers the square from the origin to `size`. `map` has the filter's forbidden areas
// closed, and the links' ends must be points of the lattice.
CostReference *cost_reference_new(Work *work, const Layout *layout, const Map *map, const QueryFilter *filter,
                                  double radius, int size);

// The cost of a straight line, walls aside.
double cost_reference_line(const CostReference *reference, Vec2 from, Vec2 to);

// Searches from a point of the lattice, for cost_reference_to.
void cost_reference_search(CostReference *reference, Vec2 start);

// Returns infinity if the search did not reach that point of the lattice.
double cost_reference_to(const CostReference *reference, Vec2 goal);
