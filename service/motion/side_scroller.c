// The way of moving for `"axis": "x"`: a body that stays on one line, and queues behind others.
#include "service/motion/avoidance/queue.h"
#include "service/motion/move.h"
#include "service/motion/platform/walking.h"
#include "service/motion/turn.h"

// A quick test, which spares a top-down map the search for its platforms.
static bool may_be_on_ground(const Agent *agent, Vec2 at) {
    const Map *map = agent->world->map;
    if (agent->monster->mode != MODE_WALK || map_is_navmesh(map))
        return false;
    if (map->one_way_platform_count > 0 || map->area_count > 0)
        return true;
    WallScan scan;
    wall_scan_begin_at(&scan, agent->world->work, map, at, (1 + MAX_HOVER) * monster_size(agent->monster));
    for (const Wall *wall; (wall = wall_scan_next(&scan));)
        if (is_ground(side_view_of_line(map, wall->line)))
            return true;
    return false;
}

// Only a body that stands on level ground has a ledge.
static double ground_ahead(const Agent *agent, Vec2 from, double side, double distance) {
    if (!may_be_on_ground(agent, from))
        return distance;
    const SideView *view = side_view_get(agent);
    double sunk = MAX_SUNK * view->terrain.radius;
    Footing footing =
        platforms_find_ground(agent->world->work, view->platforms, side_view_of(agent->map, from),
                              (GroundRange){sunk, sunk, MAX_HOVER * view->terrain.radius});
    if (footing.platform == NONE)
        return distance;
    const PlatformPoint *leg = footing_leg(view->platforms, footing);
    if (fabs(leg[1].at.y - leg->at.y) > MAX_HOVER * view->terrain.radius)
        return distance;
    double behind = side * (footing_position(view->platforms, footing).x - from.x);
    return clamp(behind + walking_level_run(view, footing, side, distance - behind), 0, distance);
}

// The route is straight, and ends at the first wall or ledge.
static Route find_route(Agent *agent, Point goal, Point points[2]) {
    Vec2 from = agent->motion.at, direction = {goal.at.x < from.x ? -1 : 1, 0};
    points[0] = motion_point(agent);
    double run =
        ground_ahead(agent, from, direction.x, motion_sweep(agent, direction, fabs(goal.at.x - from.x)));
    points[1] = spot_point(motion_spot_at(agent, vec2_along(from, direction, run)));
    return (Route){points, 2, fabs(points[1].at.x - goal.at.x) <= TOLERANCE, .end = points[1].at};
}

static MoveResult advance(Agent *agent, const MoveRequest *request) {
    Point points[2];
    Vec2 direction = {request->goal.at.x < agent->motion.at.x ? -1 : 1, 0};
    Route route = move_plan(agent, request, points);
    double room = queue_distance_to_leader(agent, direction.x, request->speed),
           length = fabs(route.end.x - agent->motion.at.x);
    double to_crowd = queue_distance_to_crowd(agent, request, direction.x);
    if (to_crowd <= min_of(room + TOLERANCE, min_of(length, request->speed * agent->motion.seconds_left))) {
        motion_step_until_arrived(agent, request, direction, to_crowd > TOLERANCE ? to_crowd : 0,
                                  request->speed);
        return MOVE_ARRIVED;
    }
    if (room >= min_of(length, request->speed * agent->motion.seconds_left))
        return motion_follow(agent, request, route);
    agent->memory.steering.route_left = memory_round_distance(agent->monster, length);
    turn_toward(agent, direction);
    return motion_step_off_route(agent, request, direction, room);
}

const Locomotion SIDE_SCROLLER = {
    .on_x_axis = true, .find_route = find_route, .advance = advance, .ground_ahead = ground_ahead};
