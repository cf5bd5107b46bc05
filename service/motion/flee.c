// The agent runs straight away from the target if it can. Otherwise it tries routes to a ring of sample
// points round the target, and takes the route that reaches safety soonest without first going much nearer.
// The ring does not turn as the agent moves, so the choice is stable from tick to tick without being
// remembered.
#include "service/motion/flee.h"

#include "service/base/angle.h"
#include "service/motion/flight_course.h"
#include "service/motion/move.h"
#include "service/motion/platform/roaming.h"
#include "service/pick/subject.h"

enum { RING_POINTS = 16 };

// The ring's radius, as a multiple of the distance to flee to; and the nearest that a route may pass the
// target, as a share of the current gap.
#define RING_RADIUS 1.5
#define NEAREST_PASS 0.7

typedef struct {
    Vec2 threat;
    double height; // the threat's
    double safe;   // the distance to flee to, on the ground, with a margin
    double gap;
    double min_pass;          // the nearest that a cornered agent will pass the target
    const MoveRequest *watch; // NULL, or a request whose `can_stop` must hold at the goal
} FleeQuery;

typedef struct {
    Point goal;
    double length;  // to safety; infinite if the route ends short of safety
    double gap;     // at the goal
    double nearest; // to the target, on the way
} Escape;

double flee_gap(const Agent *agent) {
    Vec3 threat = subject_of(agent).position;
    if (is_on_x_axis(agent->monster))
        return quantize(fabs(threat.x - agent->motion.at.x));
    return vec3_distance(agent_world_of(agent, agent->motion.at), threat);
}

static Escape escape_by(const Agent *agent, Route route, const FleeQuery *query) {
    double length = 0, nearest = query->gap;
    for (int i = 1; i < route.count; i++) {
        Segment leg = {route.points[i - 1].at, route.points[i].at};
        nearest = min_of(nearest, vec2_distance(segment_nearest(leg, query->threat), query->threat));
        if (vec2_distance(leg.to, query->threat) >= query->safe) {
            if (route_has_link_at(route, i - 1))
                return (Escape){route.points[i], length + vec2_distance(leg.from, leg.to), query->safe,
                                nearest};
            Vec2 direction = vec2_unit_or(vec2_sub(leg.to, leg.from), (Vec2){1, 0});
            double run = max_of(line_near_point(leg.from, direction, query->threat, query->safe).leave, 0);
            return (Escape){spot_point(map_follow(agent->world->work, agent->map, route.points[i - 1],
                                                  route.points[i], vec2_along(leg.from, direction, run))),
                            length + run, query->safe, nearest};
        }
        length += vec2_distance(leg.from, leg.to);
    }
    Point end = route.points[route.count - 1];
    return (Escape){end, INFINITY, vec2_distance(end.at, query->threat), nearest};
}

static bool may_stop_at(const Agent *agent, const FleeQuery *query, Point point) {
    if (!query->watch)
        return true;
    Placement self = motion_placement_at(agent, map_locate(agent->world->work, agent->world->map, point));
    return query->watch->can_stop(agent, query->watch, &self);
}

static Point flee_round_walls(Agent *agent, const FleeQuery *query) {
    // Staying is best unless some point is clearly farther from the target.
    double to_beat =
        may_stop_at(agent, query, motion_point(agent)) ? query->gap + STOP_MARGIN * query->safe : 0;
    Escape best = {motion_point(agent), INFINITY, to_beat, query->gap}, dash = best;
    for (int i = 0; i < RING_POINTS; i++) {
        Vec2 outward = angle_rotate((Vec2){1, 0}, 360.0 * i / RING_POINTS);
        Vec2 point = vec2_in_bounds(vec2_along(query->threat, outward, RING_RADIUS * query->safe));
        Escape escape = escape_by(agent, motion_route(agent, (Point){point, query->height}), query);
        if (!may_stop_at(agent, query, escape.goal))
            continue;
        if (escape.nearest < NEAREST_PASS * query->gap) {
            if (escape.nearest >= query->min_pass && escape.length < dash.length - TOLERANCE)
                dash = escape;
        } else if (escape.length < best.length - TOLERANCE ||
                   (best.length == INFINITY && escape.gap > best.gap + TOLERANCE)) {
            best = escape;
        }
    }
    return best.length == INFINITY && dash.length < INFINITY ? dash.goal : best.goal;
}

static Point flee_goal(Agent *agent, double distance, const MoveRequest *watch) {
    Vec3 threat = subject_of(agent).position;
    Vec2 at = agent->motion.at;
    bool on_x_axis = is_on_x_axis(agent->monster);
    FleeQuery query = {motion_project(agent, agent_ground_of(agent, threat)),
                       agent_point_of(agent, threat).height,
                       .safe = range_on_ground(distance * (1 + STOP_MARGIN),
                                               on_x_axis ? 0 : agent_height_gap(agent, threat)),
                       .watch = watch};
    if (is_platformer(agent))
        return roaming_flee_goal(agent, query.threat, query.safe, watch);
    query.gap = vec2_distance(at, query.threat);
    // Only a body can bar the way, so a cornered agent runs over a grenade.
    bool is_passable = !subject_of(agent).is_body;
    query.min_pass = is_passable ? 0 : 2 * subject_touching(agent);
    Vec2 away = vec2_unit_or(vec2_sub(at, query.threat),
                             vec2_unit_or(agent->motion.last_steering.velocity, agent->memory.facing));
    double run = query.safe - query.gap;
    if (on_x_axis && is_passable && motion_sweep(agent, away, run) < run) {
        Vec2 across = vec2_scale(away, -1);
        double longer = query.safe + query.gap;
        if (motion_sweep(agent, across, longer) >= longer) {
            away = across;
            run = longer;
        }
    }
    Point points[2],
        in_air = {vec2_in_bounds(vec2_along(at, away, run)), agent->motion.height + agent->motion.lift};
    Route flight;
    if (is_flyer(agent) && flight_straight_route(agent, in_air, points, &flight) &&
        may_stop_at(agent, &query, points[1]))
        return points[1];
    if (on_x_axis || motion_sweep(agent, away, run) >= run) {
        Point straight = spot_point(motion_spot_at(agent, vec2_in_bounds(vec2_along(at, away, run))));
        if (may_stop_at(agent, &query, straight) || (on_x_axis && motion_sweep(agent, away, run) < run))
            return straight;
    }
    return on_x_axis ? motion_point(agent) : flee_round_walls(agent, &query);
}

MoveResult flee_walk(Agent *agent, double distance, double speed, const MoveRequest *watch) {
    if (flee_gap(agent) >= distance)
        return MOVE_ARRIVED;
    MoveResult result = move_to(agent, (MoveRequest){flee_goal(agent, distance, watch), .speed = speed,
                                                     .persists = true, .goal_moves = true});
    return flee_gap(agent) >= distance ? MOVE_ARRIVED : result == MOVE_RUNNING ? result : MOVE_BLOCKED;
}
