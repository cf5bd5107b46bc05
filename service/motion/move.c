#include "service/motion/move.h"

#include "service/motion/flight_course.h"
#include "service/motion/link_crossing.h"
#include "service/motion/route_cache.h"
#include "service/motion/traverse.h"

// A deflected agent goes nearer to its goal by its own radius, but by at most this share of the stop
// distance.
#define MAX_SLACK 0.9

static bool is_in_wall(const Agent *agent) {
    return agent->motion.walked == 0 && !agent->motion.is_over_gap &&
           !map_is_floor(agent->map, motion_spot_at(agent, agent->motion.at));
}

// Returns false while the agent is still on its way out.
static bool leave_wall(Agent *agent, double speed) {
    // A side-scroller leaves its line no farther than it must.
    double clearance = is_on_x_axis(agent->monster) ? LEAST_CLEARANCE : motion_clearance(agent);
    Route route = router_find_room(motion_router(agent, clearance), motion_point(agent));
    MoveRequest request = {.goal = route.points[route.count - 1], .speed = speed};
    return motion_follow(agent, &request, route) != MOVE_RUNNING;
}

void move_begin_tick(Agent *agent) {
    link_crossing_continue(agent);
    if (agent->monster->locomotion->before_actions)
        agent->monster->locomotion->before_actions(agent);
    agent->motion.steered = false;
}

void move_end_tick(Agent *agent) {
    agent->motion.seconds_left = agent->world->snapshot->dt;
    if (!agent->motion.is_held && is_in_wall(agent))
        leave_wall(agent, agent->stats->speed);
    if (agent->monster->locomotion->after_actions)
        agent->monster->locomotion->after_actions(agent);
}

Route move_route(Agent *agent, Point goal, Point points[2]) {
    const Locomotion *locomotion = agent->monster->locomotion;
    Route straight;
    if (is_flyer(agent) && flight_straight_route(agent, goal, points, &straight))
        return straight;
    return locomotion->find_route ? locomotion->find_route(agent, goal, points) : motion_route(agent, goal);
}

static void explain_route(Agent *agent, const MoveRequest *request, Route route) {
    Explanation *explanation = agent->explanation;
    bool is_resumed = vec2_equal(route.end, request->goal.at);
    explanation->is_goal_cut_off =
        !route.complete &&
        (is_resumed || vec2_distance(route.end, request->goal.at) >
                           request->stop_distance + agent->monster->radius + 2 * LEAST_CLEARANCE);
    explanation->links.count = 0;
    for (int i = 0; i < route.link_count; i++)
        if (route.links[i].link->id[0])
            PUSH(agent->world->work, &explanation->links, route.links[i].link->id);
}

Route move_plan(Agent *agent, const MoveRequest *request, Point points[2]) {
    const Locomotion *locomotion = agent->monster->locomotion;
    Route route;
    if (request->route)
        route = *request->route;
    else if (!is_flyer(agent) || !request->target ||
             !flight_straight_route(agent, request->goal, points, &route))
        route = locomotion->find_route ? locomotion->find_route(agent, request->goal, points)
                                       : route_cache_find(agent, request);
    if (agent->explanation && !request->takes_one_route)
        explain_route(agent, request, route);
    return route;
}

// A delay outlasts a waypoint, since the next leg may be in the same jam. A walker's is cut, or in a packed
// room all would pass through each other constantly. Cutting a vehicle's only lengthens its holds.
static Delay delay_past_waypoint(const Agent *agent) {
    Delay delay = agent->motion.last_steering.delay;
    if (!is_forward_only(agent) && delay.time > LONG_DELAY)
        delay.time = LONG_DELAY;
    return delay;
}

static MoveResult advance_to(Agent *agent, MoveRequest request) {
    const Locomotion *locomotion = agent->monster->locomotion;
    if (!locomotion->keeps_to_route && is_in_wall(agent)) {
        request.route = NULL;
        if (!leave_wall(agent, request.speed))
            return MOVE_RUNNING;
    }
    request.goal.at = motion_project(agent, request.goal.at);
    if (agent->explanation) {
        agent->explanation->has_goal = true;
        agent->explanation->goal =
            vec3_quantize(world_of(agent->map->plane, request.goal.at, request.goal.height));
    }
    // In a crowd, aim for the exact goal, so as not to stop on a neighbour's goal.
    if (agent->motion.last_steering.deflected && request.stays && !request.persists &&
        !is_forward_only(agent)) {
        request.slack = min_of(request.stop_distance * MAX_SLACK, agent->monster->radius);
        request.stop_distance -= request.slack;
    }
    if (agent->motion.is_held)
        return MOVE_RUNNING;
    if (motion_has_arrived(agent, &request))
        return locomotion->stay ? locomotion->stay(agent, &request) : MOVE_ARRIVED;
    if (agent->motion.seconds_left == 0)
        return MOVE_RUNNING;
    MoveResult result = traverse_is_needed(agent) ? traverse_advance(agent, request, move_plan)
                                                  : locomotion->advance(agent, &request);
    agent->motion.uses_cached_route &= result == MOVE_RUNNING;
    // A resting agent keeps its steering state for as long as it has this goal.
    if (result != MOVE_RUNNING && !(request.stays && agent->memory.steering.mode == STEER_RESTING))
        agent->memory.steering = agent->motion.last_steering =
            (SteeringState){.delay = request.stays ? (Delay){0} : delay_past_waypoint(agent)};
    if (result != MOVE_BLOCKED)
        return result;
    // LEAST_CLEARANCE is not the designer's choice, so it must not keep an agent from a goal on a wall's
    // edge.
    request.stop_distance += request.slack + 2 * LEAST_CLEARANCE;
    request.stays = false;
    return motion_has_arrived(agent, &request) ? MOVE_ARRIVED : MOVE_BLOCKED;
}

// A flyer has not arrived at a target until it has come down to it.
MoveResult move_to(Agent *agent, MoveRequest request) {
    if (!is_flyer(agent))
        return advance_to(agent, request);
    request.goal = flight_ground_goal(agent, request.goal);
    flight_descend_for_request(agent, &request);
    MoveResult result = advance_to(agent, request);
    return result == MOVE_ARRIVED && flight_is_descending(agent, &request) ? MOVE_RUNNING : result;
}
