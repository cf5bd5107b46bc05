// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha), with two changes that keep a
// dense crowd from locking. No limit forbids standing still, so there is always a step. And of any two
// walkers one has the right of way: the other keeps a wider berth, and steps aside as the first comes into
// it.
#include "service/motion/avoidance/reciprocal.h"

#include "service/motion/stride.h"

// As a share of touching.
#define YIELDING_BERTH 1.1

// Each is how long it takes to walk that many times touching.
#define HORIZON 2.5
#define PARTING_TIME 0.4

// Of the change that two need to miss each other, the one that yields makes this share. Where they need none,
// each may use the same share of what is spare: the allowances make up for that coming to more than all of
// it.
#define YIELDING_SHARE 0.75

// Two are abreast if the sum of their facings has less than this along the line between them.
#define ABREAST 0.1

// The slope within which a meeting is head on, and both keep right.
#define HEAD_ON 0.05

// Of two that go the same way it is the one in front, whatever their goals, or those behind could wedge it in
// a door.
static bool has_right_of_way(const Agent *agent, const Neighbour *neighbour) {
    const Presence *self = agent->self->presence, *other = neighbour->presence;
    double lead = vec2_dot(vec2_add(self->facing, other->facing), neighbour->toward);
    bool go_one_way = (vec2_dot(self->facing, other->facing) > 0) & (fabs(lead) > ABREAST);
    return (go_one_way & (lead > 0)) | (!go_one_way & traffic_goes_first(other, self));
}

// The relative velocities that bring two within `berth` before the horizon form a cone with a round tip.
// Returns the limit that touches it nearest to `closing`.
static Limit cone_limit(Vec2 toward, double distance, double berth, double horizon, Vec2 closing) {
    Vec2 tip = vec2_scale(toward, distance / horizon), from_tip = vec2_sub(closing, tip);
    double sine = berth / distance, length = vec2_length(from_tip);
    Vec2 inward = vec2_scale(from_tip, -1 / length);
    double side = choose(vec2_cross(toward, closing) > HEAD_ON * vec2_dot(toward, closing), 1, -1);
    // Both are worked out, since the processor could not guess which it is: a flank, or the tip.
    Limit limits[] = {
        {vec2_along(vec2_scale(toward, sine), vec2_left(toward), -side * sqrt(1 - sine * sine)), 0},
        {inward, vec2_dot(inward, tip) - berth / horizon}};
    return limits[-vec2_dot(from_tip, toward) > sine * length];
}

// On its own velocity.
static Limit shared_limit(const Presence *self, const Neighbour *neighbour, double berth, double horizon,
                          bool yields) {
    const Presence *other = neighbour->presence;
    Vec2 closing = vec2_sub(self->velocity, other->velocity);
    Limit cone = cone_limit(neighbour->toward, neighbour->distance, berth, horizon, closing);
    double spare = cone.most - vec2_dot(cone.toward, closing);
    double share = !other->gives_way ? 1 : choose(yields | (spare > 0), YIELDING_SHARE, 1 - YIELDING_SHARE);
    return (Limit){cone.toward, vec2_dot(cone.toward, self->velocity) + share * spare};
}

Vec2 reciprocal_limits(Leeway *leeway, const Agent *agent, const Neighbours *near, double speed,
                       double way_left) {
    double seconds = agent->stride.seconds_left, dt = agent->world->snapshot->dt;
    Vec2 aside = {0, 0};
    for (const Neighbour *neighbour = near->items; neighbour < near->items + near->count; neighbour++) {
        const Presence *other = neighbour->presence;
        if (neighbour->hidden)
            continue;
        bool yields = other->stands || !other->gives_way || has_right_of_way(agent, neighbour);
        double berth = neighbour->touching * (other->stands ? SQUEEZE : choose(yields, YIELDING_BERTH, 1));
        double gap = neighbour->distance - berth, pace = neighbour->touching / speed;
        if (gap < -HAIR * berth)
            aside = vec2_along(aside, neighbour->toward,
                               (yields ? gap : gap / 2) / greater(PARTING_TIME * pace, dt));
        if (other->stands) {
            leeway_limit(leeway, neighbour->toward, gap);
        } else if (gap <= 0) {
            leeway_limit(leeway, neighbour->toward, vec2_dot(other->velocity, neighbour->toward) * seconds);
        } else {
            double horizon = greater(lesser(HORIZON * pace, way_left / speed), dt);
            Limit limit = shared_limit(agent->self->presence, neighbour, berth, horizon, yields);
            leeway_limit(leeway, limit.toward, limit.most * seconds);
            // Standing still is not enough if the other will not turn.
            if (limit.most < 0 && !other->gives_way)
                aside = vec2_along(aside, limit.toward, limit.most);
        }
    }
    return vec2_scale(aside, seconds);
}
