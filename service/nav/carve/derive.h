// Derived maps: a stored map with a request's obstacles as real walls, or as a flyer finds it. Every query
// works on a derived map, but it has no landmarks and no index.
#pragma once

#include "service/nav/map.h"
#include "service/nav/obstacle.h"

// Returns `stored` if nothing differs. The result lasts as long as the job, and does not depend on the order
// of the obstacles, in which obstacle_fault must have found nothing. For a flyer, see-through surfaces are
// floor. A flyer's map has the same triangles as a walker's with the same obstacles.
const Map *map_derive(Work *work, const Map *stored, const Obstacle *obstacles, int count, bool for_flyer);
