// The route between two spots where a body fits. It is the first of these that will do: the straight line,
// the point's route with every door open, that route widened for the body, or the general search.
#pragma once

#include "service/nav/index/cache.h"
#include "service/nav/routing/components.h"
#include "service/nav/routing/search.h"

// Made on first use. Planners of any radius on one map may share them.
typedef struct {
    Search *forward, *backward, *on_open_map;
} Searches;

// Set the members up to `components`, and zero the rest.
typedef struct {
    Work *work;
    const Map *map;
    double radius;
    Searches *searches;
    TangentCache tangents;
    Components components;
    bool is_exact;
    double slack;        // a widened route may be this much longer than is otherwise allowed
    IndexLookup *lookup; // NULL until the index is ready
    TurnList point_turns;
} Planner;

// Fills `turns` and `points`, from the one spot to the other. Returns false if there is no route, and perhaps
// also if the route is longer than `longest`. With a finite `longest`, the route is the shortest.
bool planner_find(Planner *planner, Spot start, Spot end, double longest, TurnList *turns, PointList *points);

// The same by the general search alone, for two spots on one island.
bool planner_search(Planner *planner, Spot start, Spot end, TurnList *turns, PointList *points);
