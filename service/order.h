// The orders that a tick puts things in. None depends on the order of the snapshot.
#pragma once

#include "service/world.h"

// Brings together the agents that are about to walk to the same place, so that they share one search.
void order_by_goal(Work *work, Agent **agents, int count);

// Events by source, type, target and projectile; problems by their place in the request.
void order_reply(Reply *reply);
