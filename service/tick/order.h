// The orders in which a tick handles things. None of them depends on the order of the snapshot.
#pragma once

#include "service/tick/agent.h"

// Returns the agents, then the targets. Near entities are adjacent, since they read the same walls and
// neighbours.
Entity **order_by_position(World *world);

// The radius and goal of the route that an agent is likely to ask for.
typedef struct {
    double radius;
    Vec3 goal;
} RouteKey;

// A guess is enough: the key changes how fast routes are found, but not which routes.
RouteKey order_route_key(const Agent *agent);

// Groups agents with the same key, so that they share a router and what it has learnt about their goal. The
// sort is stable.
Agent **order_by_route(Work *work, Agent *agents, const RouteKey *route_keys, int count);

// Sorts events by source, type, target and projectile, and problems by their index in the request.
void order_reply(Reply *reply);
