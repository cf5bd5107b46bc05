#include "service/pick/places.h"

#include "service/motion/motion.h"
#include "service/nav/line_of_sight.h"

Places places_list(Agent *agent, Vec3 centre, double range) {
    (void)agent, (void)centre, (void)range;
    return (Places){0};
}

bool places_is_valid(Agent *agent, int index) {
    (void)agent, (void)index;
    return true;
}

double places_route_distance(Agent *agent, Vec3 position, int index) {
    (void)index;
    Route route = motion_route(agent, agent_point_of(agent, position));
    return route.complete ? quantize(route_length(route.points, route.count)) : INFINITY;
}

bool places_is_exposed(Agent *agent, const Placement *looker, Vec3 position, int index) {
    (void)index;
    World *world = agent->world;
    Placement body = placement_of(world->work, world->map, agent_point_of(agent, position),
                                  agent->self->radius, world_height_of(world, agent->self));
    return line_of_sight(world->work, world->map, looker, agent->stats->senses.eye_height, &body);
}
