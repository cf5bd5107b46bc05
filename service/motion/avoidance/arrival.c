// The tests look at where bodies are, and not at what they are doing, since agents that arrived earlier may
// have gone on to any other action.
#include "service/motion/avoidance/arrival.h"

#include "service/motion/avoidance/collider_set.h"

// The rest of a route is sampled at no more points than this.
enum { MAX_SAMPLES = 16 };

// In the agent's radii. A sample is free if no body's edge is this near, since a crowd settles with gaps.
#define FREE_IN_CROWD 2

// This share of the samples may be free. The sample at the goal may not.
#define SHARE_OF_HOLES 0.125

bool arrival_is_at_end(const Agent *agent, const MoveRequest *request, Route route) {
    if (route.complete)
        return true;
    Work *work = agent->world->work;
    const Map *map = agent->map;
    double reach = request->stop_distance + request->slack + request->wall_slack + 2 * LEAST_CLEARANCE;
    Point end = {route.end, route.points[route.count - 1].height};
    return vec2_distance(end.at, request->goal.at) <= reach &&
           map_is_same_floor(work, map, map_locate(work, map, end),
                             map_locate_body(work, map, request->goal, reach));
}

// A resumed route has no corners past the next one, so from that corner this heads straight for the end.
static Vec2 point_along(Route route, double distance) {
    for (int i = 1; i < route.count; i++) {
        Vec2 from = route.points[i - 1].at,
             leg = vec2_sub(i + 1 < route.count ? route.points[i].at : route.end, from);
        if (distance <= vec2_length(leg))
            return vec2_along(from, vec2_unit_or(leg, leg), distance);
        distance -= vec2_length(leg);
    }
    return route.end;
}

// Samples from the goal backward, since an agent that is shut out has free floor at that end.
static bool is_filled(Agent *agent, Route route, double length, double free, double share_of_holes) {
    int samples = (int)clamp(ceil(length / monster_size(agent->monster)), 1, MAX_SAMPLES);
    int holes_left = (int)(share_of_holes * samples);
    for (int i = samples; i > 0; i--)
        if (!colliders_any_near(agent, point_along(route, length * i / samples), free) &&
            (i == samples || holes_left-- == 0))
            return false;
    return true;
}

bool arrival_is_crowded(Agent *agent, const MoveRequest *request, Route route) {
    if (!arrival_is_at_end(agent, request, route))
        return false;
    double length = route_length(route.points, route.count) -
                    (route.complete ? request->stop_distance + request->slack : 0);
    return is_filled(agent, route, max_of(length, 0), FREE_IN_CROWD * agent->monster->radius, SHARE_OF_HOLES);
}

bool arrival_is_queued(Agent *agent, const MoveRequest *request, double from_x) {
    Point ends[] = {{{from_x, agent->motion.at.y}, 0}, request->goal};
    double length = fabs(request->goal.at.x - from_x) - request->stop_distance - request->slack;
    return is_filled(agent, (Route){ends, 2, .end = request->goal.at}, max_of(length, 0),
                     agent->monster->radius, 0);
}
