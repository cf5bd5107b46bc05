// A walk in a world with links, areas, or doors that the agent opens, or a flight over a navmesh. The agent's
// Locomotion takes it along its route as far as the next link or closed door, and no farther.
#pragma once

#include "service/motion/motion.h"

typedef Route RoutePlanner(Agent *agent, const MoveRequest *request, Point points[2]);

// Whether the agent's walks need traverse_advance.
static inline bool traverse_is_needed(const Agent *agent) {
    return (agent->map->link_count > 0 || (agent->monster->mode == MODE_FLY && map_is_navmesh(agent->map)) ||
            agent->view->has_slow_areas || agent->monster->filter.opens_doors) &&
           agent->monster->mode != MODE_PLATFORM;
}

// In place of the Locomotion's `advance`.
MoveResult traverse_advance(Agent *agent, MoveRequest request, RoutePlanner *plan);
