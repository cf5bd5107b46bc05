// Turns a point's route into a disc's route that goes the same way round each obstacle, by pulling it taut
// round the corners' circles and adding each corner that it would graze.
#pragma once

#include "service/nav/routing/tangent_cache.h"

// `route` is a point's, with a side for each corner. Returns false if the disc cannot go that way. Whatever
// is returned has been tested against the walls.
bool widen_route(TangentCache *tangents, const TurnList *route, TurnList *widened);
