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

static bool keeps_near(Route route, Vec2 centre, double bound) {
    for (int i = 1; i < route.count; i++)
        if (vec2_distance(route.points[i].at, centre) > bound)
            return false;
    return route.complete;
}

// Whether the route stays within `bound` of the centre. An agent that is now far from the centre tests the
// route from there.
static bool has_route_near_centre(Agent *agent, Point centre, Vec2 goal, double bound) {
    if (is_on_x_axis(agent->monster))
        return true;
    Point from = vec2_distance(agent->motion.at, centre.at) <= bound ? motion_point(agent) : centre;
    return keeps_near(
        router_find(motion_router(agent, motion_clearance(agent)), from, (Point){goal, centre.height}),
        centre.at, bound);
}

// Points are drawn from the disc round the centre, and fall to the ground.
static Vec2 goal_on_platforms(Agent *agent, Vec3 around, double radius) {
    Vec2 centre = roaming_ground_under(agent, around);
    uint64_t stream = hash_number(agent_random_stream(agent), agent->memory.draws++);
    bool is_near_centre = vec2_distance(agent->motion.at, centre) <= WANDER_ROUTE_BOUND * radius;
    for (uint64_t tries = 0; tries < MAX_TRIES; tries++) {
        Vec2 goal = vec2_in_bounds(
            vec2_add(centre, random_offset(stream, tries, reach_of_try(radius, tries), false)));
        Point points[2];
        if (roaming_ground_goal(agent, &goal) && vec2_distance(goal, centre) <= radius &&
            (!is_near_centre || keeps_near(move_route(agent, (Point){goal, agent->motion.height}, points),
                                           centre, WANDER_ROUTE_BOUND * radius)))
            return goal;
    }
    return centre;
}

Vec2 wander_goal(Agent *agent, Vec3 around, double radius) {
    if (is_platformer(agent))
        return goal_on_platforms(agent, around, radius);
    World *world = agent->world;
    int start = world_spot(world, agent->self).triangle;
    Router *router = motion_router(agent, motion_clearance(agent));
    Point centre = agent_point_of(agent, around);
    uint64_t stream = hash_number(agent_random_stream(agent), agent->memory.draws++);
    for (uint64_t tries = 0; tries < MAX_TRIES; tries++) {
        Vec2 offset = random_offset(stream, tries, reach_of_try(radius, tries), is_on_x_axis(agent->monster));
        Vec2 goal = motion_project(agent, vec2_in_bounds(vec2_add(centre.at, offset)));
        Spot spot = map_locate(world->work, agent->map, (Point){goal, centre.height});
        if (map_body_fits(world->work, agent->map, spot, motion_clearance(agent), NONE) &&
            (!map_is_floor(agent->map, (Spot){.triangle = start}) ||
             router_may_reach(router, start, spot.triangle)) &&
            has_route_near_centre(agent, centre, goal, WANDER_ROUTE_BOUND * radius))
            return goal;
    }
    return centre.at;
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
