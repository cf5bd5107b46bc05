#include "service/motion/traverse.h"

#include "service/motion/area_speed.h"
#include "service/motion/door_opening.h"
#include "service/motion/flight_course.h"
#include "service/motion/link_crossing.h"
#include "service/motion/link_queue.h"
#include "service/motion/turn.h"

// In monster sizes: how far beyond its step an agent heeds a link or a door; how far back from a link it
// waits for oncoming traffic, and for its turn; and how near to a link or a door an agent that cannot steer
// exactly must come.
#define LOOK_AHEAD 8
#define OPPOSED_SETBACK 5
#define QUEUE_SETBACK 3.5
#define FIRST_SETBACK 1
#define NEAR_ENOUGH 1

// In microseconds. An agent that others have kept from an empty link for this long, beyond the time to walk
// there, passes through them.
enum { PATIENCE = 1500000 };

enum { MAX_STRETCHES = 64 };

// Returns the start of the route, which is partial. Its points last as long as the job.
static Route cut_route(Work *work, Route route, int last, double length) {
    Point *points = NEW(work, Point, last + 2);
    int count = 1;
    points[0] = route.points[0];
    for (; count <= last && (length > 0 || count == 1); count++) {
        Point from = route.points[count - 1], to = route.points[count];
        double leg = vec2_distance(from.at, to.at), share = max_of(length, 0) / leg;
        points[count] = leg <= length + NO_DISTANCE
                            ? to
                            : (Point){vec2_along(from.at, vec2_sub(to.at, from.at), share),
                                      from.height + share * (to.height - from.height)};
        length -= leg;
    }
    if (count == 1)
        points[count++] = points[0];
    return (Route){points, count, .end = points[count - 1].at};
}

static double near_enough(const Agent *agent) {
    return agent->motion.last_steering.deflected || is_forward_only(agent)
               ? NEAR_ENOUGH * monster_size(agent->monster)
               : 2 * LEAST_CLEARANCE;
}

// A crowd on the way to a link or a door is no reason to give up.
static MoveResult walk_stretch(Agent *agent, MoveRequest request, Route route) {
    request.route = &route;
    request.persists = true;
    return agent->monster->locomotion->advance(agent, &request);
}

static MoveResult stand(Agent *agent) {
    agent->motion.seconds_left = 0;
    agent->motion.steered = true;
    return MOVE_RUNNING;
}

static MoveResult walk_to_door(Agent *agent, MoveRequest request, Route route, const Door *door,
                               double distance) {
    Route stretch = cut_route(agent->world->work, route, route.count - 1, distance);
    // An agent that stands idle at the door must not keep it shut.
    double reach = agent->motion.last_steering.mode >= STEER_PRESSING
                       ? LOOK_AHEAD * monster_size(agent->monster)
                       : near_enough(agent);
    MoveResult result = walk_stretch(agent, request, stretch);
    if (result != MOVE_ARRIVED && vec2_distance(agent->motion.at, stretch.end) <= reach) {
        if (agent->motion.walked == 0)
            turn_toward(agent, vec2_sub(route.points[1].at, agent->motion.at));
        door_opening_wait(agent, door);
    }
    return result == MOVE_BLOCKED ? stand(agent) : result;
}

static MoveResult wait_for_link(Agent *agent, MoveRequest request, Route route, double distance,
                                LinkTurn turn) {
    double setback = (turn.is_opposed ? OPPOSED_SETBACK
                      : turn.is_first ? FIRST_SETBACK
                                      : QUEUE_SETBACK) *
                     monster_size(agent->monster);
    if (agent->explanation)
        agent->explanation->waits_for = route.links->link->id;
    Route stretch = cut_route(agent->world->work, route, route.links->point, distance - setback);
    Point back[2] = {route.points[0]};
    if ((turn.is_opposed || !turn.is_first) && distance < setback * (1 - STOP_MARGIN) &&
        !is_forward_only(agent)) {
        Vec2 away = vec2_unit_or(vec2_sub(agent->motion.at, route.points[route.links->point].at),
                                 vec2_direction(route.points[route.links->point + 1].at, agent->motion.at));
        back[1] = spot_point(motion_spot_at(
            agent, vec2_along(agent->motion.at, away, motion_sweep(agent, away, setback - distance))));
        stretch = (Route){back, 2, .end = back[1].at};
    }
    MoveResult result = walk_stretch(agent, request, stretch);
    return result == MOVE_BLOCKED ? stand(agent) : result;
}

static MoveResult walk_to_link(Agent *agent, MoveRequest request, Route route, double distance,
                               double own_speed) {
    RouteLink next = *route.links;
    LinkTurn turn = link_queue_turn(agent, next.link, next.is_reversed);
    if (own_speed == 0)
        return stand(agent);
    link_crossing_approach(agent, next.link, next.is_reversed);
    agent->memory.crossing.waited = turn.waited;
    agent->memory.crossing.empty_for = turn.empty_for;
    if (!turn.may_enter)
        return wait_for_link(agent, request, route, distance, turn);
    Route stretch = cut_route(agent->world->work, route, next.point, INFINITY);
    bool is_held_up = duration_seconds(turn.empty_for - PATIENCE) * request.speed >
                      LOOK_AHEAD * monster_size(agent->monster);
    if (is_flyer(agent))
        flight_descend_to_link(agent, route.points[next.point], request.speed);
    MoveResult result = distance <= near_enough(agent) || is_held_up ? motion_follow(agent, &request, stretch)
                                                                     : walk_stretch(agent, request, stretch);
    if (result != MOVE_BLOCKED)
        return result;
    if (vec2_distance(agent->motion.at, stretch.end) > 2 * LEAST_CLEARANCE)
        return stand(agent);
    if (is_flyer(agent) && !flight_has_landed(agent))
        return stand(agent);
    link_crossing_begin(agent, next.link, next.is_reversed, own_speed);
    return MOVE_RUNNING;
}

// MOVE_RUNNING may leave some of the tick.
static MoveResult advance_stretch(Agent *agent, MoveRequest request, Route route) {
    double own_speed = request.speed, look_ahead = LOOK_AHEAD * monster_size(agent->monster);
    double to_link = route.link_count > 0 ? route_length(route.points, route.links->point + 1) : INFINITY,
           to_door;
    request.speed = area_speed_along(agent, &request, route, to_link);
    request.takes_one_route = true;
    double run = request.speed * agent->motion.seconds_left;
    const Door *door =
        agent->monster->filter.opens_doors
            ? door_opening_find(
                  agent, route,
                  run + (agent->motion.last_steering.deflected ? look_ahead : near_enough(agent)), &to_door)
            : NULL;
    if (door)
        return walk_to_door(agent, request, route, door, to_door);
    if (agent->monster->filter.opens_doors && to_link <= run + look_ahead &&
        (door = door_opening_find_at_exit(agent, route.points[route.links->point + 1])))
        return walk_to_door(agent, request, route, door, to_link);
    bool flies_link = is_flyer(agent) && route.link_count > 0 && route.links->link->is_found;
    if (flies_link && flight_take_link(agent, &request, route))
        return flight_follow_course(agent, &request);
    if (!flies_link && to_link <= run + look_ahead)
        return walk_to_link(agent, request, route, to_link, own_speed);
    request.route = &route;
    return agent->monster->locomotion->advance(agent, &request);
}

MoveResult traverse_advance(Agent *agent, MoveRequest request, RoutePlanner *plan) {
    for (int i = 0; i < MAX_STRETCHES; i++) {
        Point points[2];
        MoveResult result = is_flyer(agent) && flight_choose_course(agent, &request)
                                ? flight_follow_course(agent, &request)
                                : advance_stretch(agent, request, plan(agent, &request, points));
        if (result != MOVE_RUNNING || agent->motion.is_held || agent->motion.seconds_left <= NO_DISTANCE)
            return result;
        if (motion_has_arrived(agent, &request))
            return MOVE_ARRIVED;
        request.route = NULL;
    }
    return stand(agent);
}
