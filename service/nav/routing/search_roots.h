// The search's roots: queuing them, and dropping those that another route to the same corner beats.
#pragma once

#include "service/nav/routing/search_state.h"

// Queues a root for the leg to a corner, or to the goal if `corner` is NULL, if the route is taut. The corner
// is in view through the cone.
void root_offer(Search *search, const Expansion *from, ViewCone cone, const Corner *corner, int vertex,
                int side);

// For a disc's root that has left the queue. Returns whether its last leg is clear, and no rival beats it.
bool root_confirm(Search *search, int index);
