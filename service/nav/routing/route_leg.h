// A route between two spots where a body fits, as the planners return it.
#pragma once

#include "service/nav/routing/tangents.h"

// A link that a route crosses, from its point at that index to the next point.
typedef struct {
    const Link *link;
    bool is_reversed;
    int point;
} RouteLink;

typedef LIST(RouteLink) RouteLinkList;

typedef struct {
    PointList points;
    TurnList
        turns; // with both ends; or from the start as far as the first link, or as far as the leg is known
    RouteLinkList links;
    double cost;
    // Only the start of the route is known. The last point is then in the route's onward direction, at the
    // distance of its end.
    bool is_truncated;
} RouteLeg;
