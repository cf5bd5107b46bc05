#include "service/motion/walk.h"

#include "service/motion/drive.h"
#include "service/nav/trace.h"

// False if it is still on its way out.
static bool leave_wall(Agent *agent, double speed) {
    World *world = agent->world;
    if (agent->stride.walked > 0 || map_is_floor(world->map, stride_spot_at(agent, agent->stride.at)))
        return true;
    // A side-scroller leaves its line no farther than it must.
    double clearance = agent->monster->on_x_alone ? LEAST_CLEARANCE : stride_clearance(agent);
    Route route = router_find_room(world_router(world, clearance), stride_point(agent));
    Errand errand = {.goal = route.points[route.count - 1], .speed = speed};
    return stride_follow(agent, &errand, route) != WALK_UNDER_WAY;
}

void walk_out_of_wall(Agent *agent) {
    agent->stride.seconds_left = agent->world->snapshot->dt;
    leave_wall(agent, agent->monster->speed);
}

// A side-scroller's route is straight, and ends at the first wall. It lives in `points`.
static Route route_of(Agent *agent, Point goal, Point points[2]) {
    if (!agent->monster->on_x_alone)
        return stride_route(agent, goal);
    Vec2 from = agent->stride.at, direction = {goal.at.x < from.x ? -1 : 1, 0};
    points[0] = stride_point(agent);
    points[1] = spot_point(stride_spot_at(
        agent, vec2_along(from, direction, stride_free_run(agent, direction, fabs(goal.at.x - from.x)))));
    return (Route){.points = points, .count = 2};
}

static WalkResult walk(Agent *agent, const Errand *errand) {
    Point points[2];
    Route route = route_of(agent, errand->goal, points);
    Vec2 offset = vec2_sub(route.points[1].at, agent->stride.at),
         direction = vec2_unit_or(offset, agent->mind.facing);
    if (agent->monster->on_x_alone || !stride_sway(agent, errand, &direction, vec2_length(offset)))
        return stride_follow(agent, errand, route);
    stride_step(agent, direction, errand->speed * agent->stride.seconds_left, errand->speed);
    agent->stride.seconds_left = 0;
    return WALK_UNDER_WAY;
}

WalkResult walk_to(Agent *agent, Errand errand) {
    // Neither of these can take a route's own way out of a wall.
    if ((agent->monster->on_x_alone || agent->monster->forward_only) && !leave_wall(agent, errand.speed))
        return WALK_UNDER_WAY;
    if (agent->monster->on_x_alone) {
        errand.goal.at.y = agent->stride.at.y;
        errand.height_gap = 0;
    }
    if (stride_has_arrived(agent, &errand))
        return WALK_ARRIVED;
    if (agent->stride.seconds_left == 0)
        return WALK_UNDER_WAY;
    WalkResult result = stride_drives(agent) ? drive(agent, &errand) : walk(agent, &errand);
    if (result != WALK_BLOCKED)
        return result;
    // The least clearance is not the designer's, so it does not keep an agent from a goal on a wall's edge.
    errand.reach += 2 * LEAST_CLEARANCE;
    errand.stays = false;
    return stride_has_arrived(agent, &errand) ? WALK_ARRIVED : WALK_BLOCKED;
}

double walk_distance(Agent *agent, Point goal, double touching) {
    if (agent->monster->on_x_alone)
        goal.at.y = agent->stride.at.y;
    Work *work = agent->world->work;
    const Map *map = agent->world->map;
    Point points[2];
    Route route = route_of(agent, goal, points);
    Point end = route.points[route.count - 1];
    double rest = vec2_distance(end.at, goal.at);
    bool reaches = route.complete || (rest <= touching + 2 * LEAST_CLEARANCE &&
                                      trace_line(work, &map->mesh, map_locate(work, map, end),
                                                 map_locate_body(work, map, goal, touching), PASS_EYES));
    return reaches ? tidy(route_length(route.points, route.count) + rest) : INFINITY;
}
