#include "service/motion/wander.h"

#include "service/base/angle.h"
#include "service/base/hash.h"
#include "service/motion/move.h"
#include "service/motion/platform/roaming.h"

enum { MAX_TRIES = 64 };

// Jitter is value noise: it goes from one random angle to the next in SWING_TIME, and repeats after SWINGS.
enum { SWING_TIME = 500000, SWINGS = 64 };

// Returns the stream's point number `counter`, uniform over the disc of that radius, or along x.
static Vec2 random_offset(uint64_t stream, uint64_t counter, double radius, bool on_x_axis) {
    double first = hash_fraction(~stream, 2 * counter), second = hash_fraction(~stream, 2 * counter + 1);
    return on_x_axis ? (Vec2){radius * (2 * first - 1), 0}
                     : angle_rotate((Vec2){radius * sqrt(first), 0}, 360 * second);
}

// Where little of the disc is floor, nearer points are more likely to be floor.
static double reach_of_try(double radius, uint64_t tries) {
    return tries < MAX_TRIES / 2 ? radius : ldexp(radius, -(int)(tries - MAX_TRIES / 2) / 4);
}

static bool keeps_near(Route route, Vec2 home, double bound) {
    for (int i = 1; i < route.count; i++)
        if (vec2_distance(route.points[i].at, home) > bound)
            return false;
    return route.complete;
}

// Whether the route stays within `bound` of home. An agent that is now far from home tests the route from
// home.
static bool has_route_near_home(Agent *agent, Point home, Vec2 goal, double bound) {
    if (is_on_x_axis(agent->monster))
        return true;
    Point from = vec2_distance(agent->motion.at, home.at) <= bound ? motion_point(agent) : home;
    return keeps_near(
        router_find(motion_router(agent, motion_clearance(agent)), from, (Point){goal, home.height}), home.at,
        bound);
}

// Points are drawn from the disc round home, and fall to the ground.
static Vec2 goal_on_platforms(Agent *agent, double radius) {
    Vec2 home = roaming_home(agent);
    uint64_t stream = hash_number(agent_random_stream(agent), agent->memory.draws++);
    bool is_near_home = vec2_distance(agent->motion.at, home) <= WANDER_ROUTE_BOUND * radius;
    for (uint64_t tries = 0; tries < MAX_TRIES; tries++) {
        Vec2 goal =
            vec2_in_bounds(vec2_add(home, random_offset(stream, tries, reach_of_try(radius, tries), false)));
        Point points[2];
        if (roaming_ground_goal(agent, &goal) && vec2_distance(goal, home) <= radius &&
            (!is_near_home || keeps_near(move_route(agent, (Point){goal, agent->motion.height}, points), home,
                                         WANDER_ROUTE_BOUND * radius)))
            return goal;
    }
    return home;
}

Vec2 wander_goal(Agent *agent, double radius) {
    if (is_platformer(agent))
        return goal_on_platforms(agent, radius);
    World *world = agent->world;
    int start = world_spot(world, agent->self).triangle;
    Router *router = motion_router(agent, motion_clearance(agent));
    Point home = agent_point_of(agent, agent->memory.home);
    uint64_t stream = hash_number(agent_random_stream(agent), agent->memory.draws++);
    for (uint64_t tries = 0; tries < MAX_TRIES; tries++) {
        Vec2 offset = random_offset(stream, tries, reach_of_try(radius, tries), is_on_x_axis(agent->monster));
        Vec2 goal = motion_project(agent, vec2_in_bounds(vec2_add(home.at, offset)));
        Spot spot = map_locate(world->work, agent->map, (Point){goal, home.height});
        if (map_body_fits(world->work, agent->map, spot, motion_clearance(agent), NONE) &&
            (!map_is_floor(agent->map, (Spot){.triangle = start}) ||
             router_may_reach(router, start, spot.triangle)) &&
            has_route_near_home(agent, home, goal, WANDER_ROUTE_BOUND * radius))
            return goal;
    }
    return home.at;
}

double wander_jitter(Agent *agent, Duration *clock, double most) {
    if (most == 0)
        return 0;
    if (*clock == 0)
        *clock = (Duration)(agent_next_random(agent) * SWINGS) * SWING_TIME;
    *clock = (*clock + agent->world->dt - 1) % ((Duration)SWINGS * SWING_TIME) + 1;
    uint64_t swing = (uint64_t)(*clock / SWING_TIME), stream = ~agent_random_stream(agent);
    double from = hash_fraction(stream, swing % SWINGS), to = hash_fraction(stream, (swing + 1) % SWINGS);
    return most * (2 * (from + (to - from) * (double)(*clock % SWING_TIME) / SWING_TIME) - 1);
}
