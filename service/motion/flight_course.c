#include "service/motion/flight_course.h"

#include "service/motion/motion.h"
#include "service/motion/turn.h"
#include "service/nav/airspace.h"
#include "service/nav/floors.h"
#include "service/nav/level/collision_mesh.h"
#include "service/nav/trace.h"

// In monster sizes: how far a goal may move before its course is given up, and from how far before a link the
// flyer makes for the link's other end.
#define GOAL_DRIFT 2
#define LINK_LEAD 8

// In degrees: see turn_steer.
#define TURN_BOOST 20

// A goal over a gap may have been drawn at the height of the ground or up in the air. The flyer keeps to the
// level that it has, as far as that leaves the goal between its floor and its altitude.
Point flight_ground_goal(const Agent *agent, Point goal) {
    Work *work = agent->world->work;
    const Map *map = agent->map;
    if (!map_is_navmesh(map))
        return goal;
    Spot floor = airspace_floor_under(work, map, goal);
    if (!map_is_void(map, floor))
        return (Point){goal.at, floor.height};
    Point level = {goal.at, clamp(agent->motion.height, goal.height - agent->stats->altitude, goal.height)};
    return map->collision && collision_line_is_open(work, map->collision, goal, level) ? level : goal;
}

static bool floor_leads_to(const Agent *agent, Spot from, Spot to) {
    return trace_line_within(agent->world->work, &agent->map->mesh, from, to, PASS_WALK,
                             agent->map->floors.tolerance);
}

static Point position_of(const Agent *agent) {
    return (Point){agent->motion.at, agent->motion.height + agent->motion.lift};
}

static bool is_barred(const Agent *agent, Point end, double margin) {
    double level = max_of(position_of(agent).height, end.height);
    return airspace_is_barred(agent->world->work, agent->map, agent->filter, (Point){agent->motion.at, level},
                              (Point){end.at, level}, margin);
}

// An obstacle or a door ends at the floor's edge, which is short of the wall. The margin closes that gap.
static bool has_course(const Agent *agent, Point end) {
    Flyer flyer = flight_flyer(agent);
    double margin = agent->map->collision ? collision_settings(agent->map->collision)->radius : 0;
    return flyer_has_course(&flyer, position_of(agent), agent->motion.height, end) &&
           !is_barred(agent, end, margin);
}

// `near` is how near to the goal the floor must lead.
static bool should_fly_straight(const Agent *agent, Point goal, double near) {
    const Map *map = agent->map;
    if (!map_is_navmesh(map))
        return false;
    if (!agent->motion.is_over_gap) {
        Spot from = motion_spot_at(agent, agent->motion.at);
        if (!map_is_floor(map, from) ||
            floor_leads_to(agent, from, map_locate_body(agent->world->work, map, goal, near)))
            return false;
    }
    return has_course(agent, goal);
}

bool flight_straight_route(const Agent *agent, Point goal, Point points[2], Route *route) {
    goal = flight_ground_goal(agent, goal);
    if (!should_fly_straight(agent, goal, 0))
        return false;
    points[0] = motion_point(agent);
    points[1] = goal;
    *route = (Route){points, 2, .complete = true, .end = goal.at};
    return true;
}

// Rounding the ends as `memory` will keeps the course the same on the next tick.
static void set_course(Agent *agent, Point end, bool is_link) {
    end = (Point){vec2_quantize(vec2_in_bounds(end.at)),
                  quantize(clamp(end.height, -MAX_COORDINATE, MAX_COORDINATE))};
    agent->memory.course =
        (FlightCourse){true, is_link, {vec2_in_bounds(agent->motion.at), agent->motion.height}, end};
}

bool flight_choose_course(Agent *agent, const MoveRequest *request) {
    FlightCourse *course = &agent->memory.course;
    Point goal = request->goal;
    if (should_fly_straight(agent, goal, motion_stop_distance(request, 1) / 2)) {
        // Over a gap on a plain navmesh, the flyer must stay above the floor that it has left.
        double floor = agent->motion.is_over_gap ? course->from.height : agent->motion.height;
        set_course(agent, goal, false);
        course->from.height = agent->map->collision ? course->from.height : floor;
        return true;
    }
    bool leads_to_goal = point_distance(course->to, goal) <= GOAL_DRIFT * monster_size(agent->monster);
    course->is_set = course->is_set && (agent->motion.is_over_gap || ((course->is_link || leads_to_goal) &&
                                                                      !is_barred(agent, course->to, 0)));
    return course->is_set;
}

bool flight_take_link(Agent *agent, const MoveRequest *request, Route route) {
    Point end = route.points[route.links->point + 1];
    route.count = route.links->point + 1;
    route.link_count = 0;
    double distance = route_length(route.points, route.count);
    bool gets_there = distance <= request->speed * agent->motion.seconds_left + TOLERANCE;
    if (distance > LINK_LEAD * monster_size(agent->monster) || !has_course(agent, end)) {
        if (!gets_there)
            return false;
        if (motion_follow(agent, request, route) == MOVE_ARRIVED)
            return true;
    }
    set_course(agent, end, true);
    return true;
}

// A vehicle turns on the spot until it faces its course.
static bool turn_to_course(Agent *agent, Vec2 direction) {
    MotionState *motion = &agent->motion;
    motion->steered = true;
    motion->heading = direction;
    if (!is_forward_only(agent)) {
        turn_toward(agent, direction);
        return true;
    }
    motion->seconds_left -= turn_steer(agent, direction, motion->seconds_left, TURN_BOOST);
    return motion->seconds_left > TOLERANCE;
}

// Whether the flyer can leave the rest to its Locomotion.
static bool is_back_over_floor(const Agent *agent, const Flyer *flyer, Spot floor, Spot end) {
    double lift = agent->motion.lift;
    return floor_leads_to(agent, floor, end) &&
           flyer_lift_over(flyer, spot_point(floor), spot_point(floor), lift) >= lift;
}

// Over a gap the flyer needs another course, to any floor.
static MoveResult end_course(Agent *agent, const Flyer *flyer, bool is_blocked) {
    FlightCourse *course = &agent->memory.course;
    Point landing;
    bool goes_on = agent->motion.is_over_gap && flyer_find_landing(flyer, position_of(agent), &landing) &&
                   point_distance(landing, course->to) > TOLERANCE;
    if (goes_on)
        set_course(agent, landing, false);
    course->is_set = goes_on;
    agent->motion.is_over_gap = goes_on;
    return is_blocked && !goes_on ? MOVE_BLOCKED : MOVE_RUNNING;
}

// Returns how far the flyer may go before it is near enough to its goal to test for arrival.
static double run_to_goal(const Agent *agent, const MoveRequest *request, Vec2 direction) {
    Span near =
        line_near_point(agent->motion.at, direction, request->goal.at, motion_stop_distance(request, 1));
    return near.enter > TOLERANCE && near.enter <= near.leave ? near.enter : INFINITY;
}

MoveResult flight_follow_course(Agent *agent, const MoveRequest *request) {
    MotionState *motion = &agent->motion;
    FlightCourse course = agent->memory.course;
    double dt = agent->world->snapshot->dt;
    if (!course.is_set)
        return MOVE_ARRIVED;
    Vec2 direction = vec2_unit_or(vec2_sub(course.to.at, motion->at), agent->memory.facing);
    if (!turn_to_course(agent, direction) || !flight_catch_up(agent, dt - motion->seconds_left)) {
        motion->seconds_left = 0;
        return MOVE_RUNNING;
    }
    Flyer flyer = flight_flyer(agent);
    Spot end = map_locate(flyer.work, flyer.map, course.to);
    double longest = max_of(FLIGHT_STEP, dt / MAX_FLIGHT_STEPS);
    while (motion->seconds_left > TOLERANCE && request->speed > 0) {
        work_spend(flyer.work, 8);
        double left = vec2_distance(motion->at, course.to.at);
        if (left <= TOLERANCE && vec2_distance(course.to.at, request->goal.at) <= TOLERANCE &&
            !course.is_link)
            return request->target ? MOVE_BLOCKED : MOVE_ARRIVED;
        if (left <= TOLERANCE)
            return end_course(agent, &flyer, false);
        double seconds = min_of(motion->seconds_left, longest);
        double run = min_of(min_of(request->speed * seconds, left), run_to_goal(agent, request, direction));
        Vec2 at = run == left ? course.to.at : vec2_along(motion->at, direction, run);
        seconds = max_of(run / request->speed, min_of(seconds, longest / MAX_FLIGHT_STEPS));
        CourseStep step = {at, flight_wanted_height(agent, at, max_of(motion->height, course.to.height)),
                           flight_climb_rate(agent) * seconds};
        double floor = flyer.map->collision && !course.is_link ? motion->height : course.from.height;
        Point to;
        if (!flyer_step_on_course(&flyer, position_of(agent), floor, course.to, step, &to))
            return end_course(agent, &flyer, true);
        Spot under = flight_move(agent, to, seconds);
        if (motion_has_arrived(agent, request))
            return MOVE_ARRIVED;
        if (is_back_over_floor(agent, &flyer, under, end))
            return end_course(agent, &flyer, false);
    }
    motion->seconds_left = 0;
    return MOVE_RUNNING;
}
