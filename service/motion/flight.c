#include "service/motion/flight.h"

#include "service/motion/motion.h"

void flight_begin_tick(Agent *agent) {
    agent->motion.height = motion_spot_at(agent, agent->motion.at).height;
}

void flight_end_tick(Agent *agent) {
    if (map_is_navmesh(agent->map))
        agent->motion.height += agent->monster->altitude;
}
