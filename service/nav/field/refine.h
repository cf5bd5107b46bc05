// Local search on a route from a flow field, which bends only at vertices and at samples.
#pragma once

#include "service/nav/field/waypoints.h"
#include "service/nav/routing/tangent_cache.h"

// Slides each bend on a border to where Snell's law has it, and drops the bends that save nothing.
void refine_route(const FlowField *field, TangentCache *tangents, TurnList *scratch, Waypoints *list);
