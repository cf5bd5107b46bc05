// The way of moving for `forward_only`. A vehicle turns toward the next corner of its route, then goes
// straight along its facing: never into a wall, and never past the point where that corner is directly to its
// side. So each step shortens the route, and the vehicle cannot orbit. Once off the route, it finds a new
// route.
#include "service/base/angle.h"
#include "service/motion/avoidance/avoid.h"
#include "service/motion/move.h"
#include "service/motion/route_cache.h"
#include "service/motion/turn.h"

// An eased turn never quite ends. When a turn must end, the ease runs as if this many more degrees were left.
#define EASE_BOOST 30

// Driving past a goal swings the goal's bearing away. A step may undo this share of the turn that came before
// it.
#define SWING_SHARE 0.5

// As a share of full speed. A slower step among other agents is not worth turning for.
#define CREEP 0.02

// In degrees. A smaller turn counts as holding the heading.
#define LEAST_TURN 2

enum { MAX_ROUTES_A_TICK = 64 };

typedef enum { LEG_ARRIVED, LEG_AT_CORNER, LEG_SHORT } LegResult;

typedef struct {
    Vec2 way;
    double length;
    double reach; // how far from the leg's end the vehicle may pass; infinite for a corner
} Leg;

// Returns the cosine in x, and the sine in y.
static Vec2 unit_at(double degrees) {
    return angle_rotate((Vec2){1, 0}, degrees);
}

static double throttle(double degrees_off) {
    return degrees_off < 90 ? unit_at(degrees_off).x : 0;
}

static double degrees_off(const Agent *agent, const Leg *leg) {
    return fabs(angle_between(agent->memory.facing, leg->way));
}

// Whether a wall, a corner or a goal that swings away too fast would delay the vehicle until its turn ends.
static bool needs_boost(Agent *agent, const MoveRequest *request, const Leg *leg, double slice) {
    if (agent->stats->turn_ease == 0)
        return false;
    double off = degrees_off(agent, leg), sine = unit_at(off).y,
           run = min_of(request->speed * slice, leg->length);
    double swing = request->speed * throttle(off) * sine / leg->length * DEGREES_PER_RADIAN;
    return leg->reach == INFINITY ||
           (leg->length * sine > leg->reach && swing > SWING_SHARE * agent->stats->turn_ease * off) ||
           motion_sweep(agent, agent->memory.facing, run) < run;
}

// Returns the mean throttle over a slice, by Simpson's rule, so that a long tick gains no ground on short
// ticks. `turning` is the share of the slice spent turning.
static double mean_throttle(double before, double after, double turning) {
    double mean = (throttle(before) + 4 * throttle((before + after) / 2) + throttle(after)) / 6;
    return turning == 0 || after >= 90 ? throttle(after) : turning * mean + (1 - turning) * throttle(after);
}

// Returns how far the vehicle may go when it does not point at the leg's end.
static double run_off_route(const Agent *agent, const Leg *leg, double before, double after) {
    Vec2 end = vec2_scale(unit_at(after), leg->length);
    double allowed = after + SWING_SHARE * max_of(before - after, 0);
    if (end.y <= leg->reach || allowed >= 90 || agent->turn.mode >= FACE_AIM)
        return end.x;
    return end.x - end.y * unit_at(allowed).x / unit_at(allowed).y;
}

static LegResult drive_leg(Agent *agent, const MoveRequest *request, const Avoidance *avoidance, Vec2 corner,
                           double reach) {
    MotionState *motion = &agent->motion;
    Vec2 offset = vec2_sub(corner, motion->at);
    Leg leg = {vec2_unit_or(offset, agent->memory.facing), vec2_length(offset), .reach = reach};
    if (leg.length <= TOLERANCE / 10)
        return LEG_AT_CORNER;
    if (motion->seconds_left == 0)
        return LEG_SHORT;
    // A game that rounds positions leaves a vehicle a hair off a navmesh's corner, which is not worth turning
    // for.
    if (reach == INFINITY && leg.length <= agent->map->floors.tolerance) {
        motion_step(agent, leg.way, leg.length, request->speed);
        return LEG_AT_CORNER;
    }
    motion->steered = true;
    bool jittered = motion_jitter(agent, request, &leg.way, leg.length);
    double slice = min_of(motion->seconds_left, VEHICLE_SLICE), before = degrees_off(agent, &leg);
    double turning =
        turn_steer(agent, leg.way, slice, needs_boost(agent, request, &leg, slice) ? EASE_BOOST : 0) / slice;
    double after = degrees_off(agent, &leg), speed = request->speed * mean_throttle(before, after, turning);
    Vec2 facing = agent->memory.facing;
    bool on_route = !jittered && vec2_distance(facing, leg.way) < 1e-12;
    double run = min_of(speed * slice, on_route ? leg.length : run_off_route(agent, &leg, before, after));
    if (!on_route)
        run = motion_sweep(agent, facing, run);
    double wanted = run;
    run = avoid_sweep(agent, avoidance, facing, run);
    if (motion_step_until_arrived(agent, request, facing, run, speed))
        return LEG_ARRIVED;
    if (on_route && run == leg.length)
        return LEG_AT_CORNER;
    if (run <= NO_DISTANCE)
        motion->seconds_left -= slice;
    else if (run < wanted)
        motion->seconds_left = max_of(motion->seconds_left - (slice - run / speed), 0);
    return LEG_SHORT;
}

static TurnSide side_of_turn(Vec2 from, Vec2 to) {
    double degrees = angle_between(from, to);
    return degrees > LEAST_TURN ? TURNED_LEFT : degrees < -LEAST_TURN ? TURNED_RIGHT : TURNED_NEITHER;
}

// Turns toward the step that avoidance would give a walker, and drives the part of that step that lies ahead.
static LegResult swerve(Agent *agent, const MoveRequest *request, const Avoidance *avoidance) {
    MotionState *motion = &agent->motion;
    double seconds = motion->seconds_left, slice = min_of(seconds, VEHICLE_SLICE);
    double length = vec2_length(avoidance->step), full = request->speed * seconds;
    Vec2 way = length > CREEP * full ? vec2_scale(avoidance->step, 1 / length) : avoidance->intent;
    motion->steered = true;
    // A vehicle holds its heading for a tick before it turns back, so that jostling does not shake it.
    if (avoidance->is_damped && motion->last_steering.turned == side_of_turn(way, agent->memory.facing) &&
        motion->last_steering.turned != TURNED_NEITHER)
        way = agent->memory.facing;
    turn_steer(agent, way, slice, EASE_BOOST);
    Vec2 facing = agent->memory.facing;
    double run = clamp(vec2_dot(avoidance->step, facing), 0, full) * slice / seconds;
    run = motion_sweep(agent, facing, avoid_sweep(agent, avoidance, facing, run));
    bool arrived = motion_step_until_arrived(agent, request, facing, run, request->speed);
    if (!arrived)
        motion->seconds_left = seconds - slice;
    agent->turn.seconds_left = min_of(agent->turn.seconds_left, motion->seconds_left);
    return arrived ? LEG_ARRIVED : LEG_SHORT;
}

static MoveResult advance(Agent *agent, const MoveRequest *request) {
    MotionState *motion = &agent->motion;
    for (int routes = 0; routes < MAX_ROUTES_A_TICK && motion->seconds_left > NO_DISTANCE; routes++) {
        Route route = routes == 0 ? move_plan(agent, request, NULL) : route_cache_find(agent, request);
        motion->cramped |= route.cramped;
        Avoidance avoidance = avoid_plan(agent, request, route);
        if (avoidance.result != MOVE_RUNNING)
            return avoidance.result;
        LegResult result = avoidance.leaves_route ? swerve(agent, request, &avoidance) : LEG_AT_CORNER;
        for (int i = 1; i < route.count && result == LEG_AT_CORNER; i++) {
            double reach = i < route.count - 1 ? INFINITY
                           : route.complete    ? motion_stop_distance(request, 2)
                                               : 0;
            motion->waypoint = route.points[i];
            result = drive_leg(agent, request, &avoidance, route.points[i].at, reach);
            agent->turn.seconds_left = min_of(agent->turn.seconds_left, motion->seconds_left);
        }
        if (avoidance.is_damped && avoidance.leaves_route)
            agent->memory.steering.turned = side_of_turn(agent->turn.posted_facing, agent->memory.facing);
        if (result != LEG_SHORT)
            return result == LEG_ARRIVED ? MOVE_ARRIVED : MOVE_BLOCKED;
        if (request->takes_one_route)
            return MOVE_RUNNING;
    }
    motion->seconds_left = 0;
    return MOVE_RUNNING;
}

const Locomotion VEHICLE = {.forward_only = true, .advance = advance};
