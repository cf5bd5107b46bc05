#include "service/motion/itinerary.h"

#include "service/base/hash.h"

// In its own sizes: how far off its line it may be pushed before it looks for a better route.
#define LEEWAY 1

// Likewise: a shorter straight way is so quick to test that it is not worth the bytes.
#define SHORT_WAY 32

// Of all that a route depends on but its start. Never 0.
static uint32_t key_of(const Agent *agent, Point goal) {
    const Map *map = agent->world->map;
    double facts[] = {goal.at.x + 0.0, goal.at.y + 0.0, map_is_navmesh(map) ? goal.height + 0.0 : 0,
                      stride_clearance(agent)};
    return (uint32_t)(hash_numbers(facts, COUNT_OF(facts), map->key) % MAX_ITINERARY_KEY) + 1;
}

Route itinerary_route(Agent *agent, const Errand *errand) {
    World *world = agent->world;
    Itinerary *kept = &agent->mind.itinerary;
    if (errand->roams || world->map->corner_count == 0)
        return stride_route(agent, errand->goal);
    Router *router = world_router(world, stride_clearance(agent));
    uint32_t key = key_of(agent, errand->goal);
    Resumption resumption = {stride_point(agent), errand->goal, errand->speed * agent->stride.seconds_left,
                             stride_room(agent), LEEWAY * monster_size(agent->monster)};
    agent->follows_itinerary = true;
    Route route;
    if (kept->key == key && map_is_floor(world->map, world_spot(world, agent->self)) &&
        router_resume(router, kept->mark, &resumption, &route)) {
        agent->stride.bound_for = route.points[1];
        return route;
    }
    route = stride_route(agent, errand->goal);
    bool is_worth_it = router_bookmark(router, route, resumption.run, &kept->mark) &&
                       (kept->mark.exit != NONE ||
                        vec2_length(kept->mark.came_from) > SHORT_WAY * monster_size(agent->monster));
    kept->key = is_worth_it ? key : 0;
    return route;
}
