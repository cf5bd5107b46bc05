// Routes over a PlatformGraph.
#pragma once

#include "service/nav/platform/graph.h"

// Searches run backward from the goal and are resumed, so bodies with one goal share a search. The last few
// goals are kept.
typedef struct PlatformRouter PlatformRouter;

// A router lasts as long as the job.
PlatformRouter *platform_router_new(Work *work, const PlatformGraph *graph);

// Returns whether a route exists. `edge` gets its first edge, or NONE if it keeps to one platform.
bool platform_router_find(PlatformRouter *router, Footing from, Footing goal, int *edge);

// Returns the edge that follows one of the last route's, or NONE.
int platform_router_next(const PlatformRouter *router, int edge);

// Returns the place nearest to the point, among those that a body at `from` can go to and come back from.
Footing platform_router_nearest(PlatformRouter *router, Footing from, Vec2 point);

// Returns the nearest way out for a body in a forbidden area, or `from` if it has none.
Footing platform_router_way_out(const PlatformRouter *router, Footing from);
