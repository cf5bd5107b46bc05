// A vehicle turns toward the next corner of its route, then goes straight along its facing: never into a
// wall, and never past the point where that corner is abeam. So each step shortens its route, and it cannot
// orbit. Once it is off the route it finds another.
#include "service/motion/drive.h"

#include "service/base/angle.h"
#include "service/motion/turn.h"

// The longest that it drives on one heading while it is turning.
#define MAX_SLICE 0.5

// An eased turn never quite ends. Where the vehicle needs it to, it eases as if this many degrees more were
// left.
#define HURRY 30

// It lets the bearing of its goal swing away at this share of the speed at which it turns toward it.
#define SWING_SHARE 0.5

enum { MAX_ROUTES_A_TICK = 64 };

typedef enum { LEG_ARRIVED, LEG_AT_CORNER, LEG_SHORT } LegResult;

typedef struct {
    Vec2 way;
    double length;
    double reach; // it may pass this far from the leg's end; infinite for a corner
    double hurry;
} Leg;

static double share_by_heading(double degrees_off) {
    return degrees_off < 90 ? angle_rotate((Vec2){1, 0}, degrees_off).x : 0;
}

// The share of its speed at which it still turns in on a goal that it would miss.
static double share_by_swing(const Agent *agent, const Errand *errand, const Leg *leg, double degrees_off) {
    double sine = angle_rotate((Vec2){1, 0}, degrees_off).y;
    if (leg->length * sine <= leg->reach || errand->speed == 0)
        return 1;
    double radians = turn_speed(agent->monster, degrees_off + leg->hurry) / DEGREES_PER_RADIAN;
    return SWING_SHARE * radians * leg->length / sine / errand->speed;
}

static double throttle(const Agent *agent, const Errand *errand, const Leg *leg, double degrees_off) {
    return lesser(share_by_heading(degrees_off), share_by_swing(agent, errand, leg, degrees_off));
}

static double degrees_off(const Agent *agent, const Leg *leg) {
    return fabs(angle_between(agent->mind.facing, leg->way));
}

static bool must_hurry(Agent *agent, const Errand *errand, const Leg *leg, double slice) {
    double off = degrees_off(agent, leg), run = lesser(errand->speed * slice, leg->length);
    return agent->monster->turn_ease > 0 &&
           (leg->reach == INFINITY || share_by_swing(agent, errand, leg, off) < share_by_heading(off) ||
            stride_free_run(agent, agent->mind.facing, run) < run);
}

// Turns, and returns its mean speed over the slice, so that a long tick gains no ground on short ones.
static double steer(Agent *agent, const Errand *errand, Leg *leg, double slice) {
    leg->hurry = must_hurry(agent, errand, leg, slice) ? HURRY : 0;
    double before = degrees_off(agent, leg);
    double turning = turn_steer(agent, leg->way, slice, leg->hurry) / slice;
    double after = degrees_off(agent, leg), last = throttle(agent, errand, leg, after);
    if (turning == 0 || last == 0)
        return errand->speed * last;
    double mean = (throttle(agent, errand, leg, before) +
                   4 * throttle(agent, errand, leg, (before + after) / 2) + last) /
                  6;
    return errand->speed * (turning * mean + (1 - turning) * last);
}

static LegResult drive_leg(Agent *agent, const Errand *errand, Vec2 corner, double reach) {
    Stride *stride = &agent->stride;
    Vec2 offset = vec2_sub(corner, stride->at);
    Leg leg = {vec2_unit_or(offset, agent->mind.facing), vec2_length(offset), .reach = reach};
    if (leg.length <= TOLERANCE / 10)
        return LEG_AT_CORNER;
    if (stride->seconds_left == 0)
        return LEG_SHORT;
    stride->steered = true;
    bool swayed = stride_sway(agent, errand, &leg.way, leg.length);
    double slice = lesser(stride->seconds_left, MAX_SLICE), speed = steer(agent, errand, &leg, slice);
    Vec2 facing = agent->mind.facing;
    bool on_route = !swayed && vec2_distance(facing, leg.way) < 1e-12;
    double run = lesser(speed * slice, on_route ? leg.length : leg.length * vec2_dot(facing, leg.way));
    if (!on_route)
        run = stride_free_run(agent, facing, run);
    double arrival = run > 0 ? stride_arrival_within(agent, errand, facing, run) : INFINITY;
    stride_step(agent, facing, lesser(arrival, run), speed);
    if (arrival < INFINITY)
        return LEG_ARRIVED;
    if (on_route && run == leg.length)
        return LEG_AT_CORNER;
    if (run <= NO_DISTANCE)
        stride->seconds_left -= slice;
    return LEG_SHORT;
}

WalkResult drive(Agent *agent, const Errand *errand) {
    Stride *stride = &agent->stride;
    for (int routes = 0; routes < MAX_ROUTES_A_TICK && stride->seconds_left > NO_DISTANCE; routes++) {
        Route route = stride_route(agent, errand->goal);
        stride->cramped |= route.cramped;
        LegResult result = LEG_AT_CORNER;
        for (int i = 1; i < route.count && result == LEG_AT_CORNER; i++) {
            double reach = i < route.count - 1 ? INFINITY : route.complete ? stride_reach(errand, 2) : 0;
            result = drive_leg(agent, errand, route.points[i], reach);
            agent->bearing.seconds_left = lesser(agent->bearing.seconds_left, stride->seconds_left);
        }
        if (result != LEG_SHORT)
            return result == LEG_ARRIVED ? WALK_ARRIVED : WALK_BLOCKED;
    }
    stride->seconds_left = 0;
    return WALK_UNDER_WAY;
}
