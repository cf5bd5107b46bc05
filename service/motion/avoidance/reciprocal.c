// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha), with two changes that keep a
// dense crowd from locking. No limit forbids standing still, so there is always a step. And of any two
// walkers one has the right of way: the other keeps a wider berth, and steps aside as the first comes into
// it.
#include "service/motion/avoidance/reciprocal.h"

#include "service/base/pair.h"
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

// Two neighbours, a lane each. Which case applies to one is more than a processor can guess, so every case is
// worked out for both, and one is chosen.
typedef struct {
    PairVec toward, velocity, facing;
    Pair distance, touching;
    PairBits stands, gives_way, goes_first;
} Couple;

typedef struct {
    PairVec toward;
    Pair most;
} Limits;

#define BOTH(field) ((Pair){a->field, b->field})
#define WHETHER(first, second) ((PairBits){-(uint64_t)(first), -(uint64_t)(second)})

static Couple couple_of(const Presence *self, const Neighbour *a, const Neighbour *b) {
    return (Couple){{BOTH(toward.x), BOTH(toward.y)},
                    {BOTH(presence->velocity.x), BOTH(presence->velocity.y)},
                    {BOTH(presence->facing.x), BOTH(presence->facing.y)},
                    BOTH(distance),
                    BOTH(touching),
                    WHETHER(a->presence->stands, b->presence->stands),
                    WHETHER(a->presence->gives_way, b->presence->gives_way),
                    WHETHER(traffic_goes_first(a->presence, self), traffic_goes_first(b->presence, self))};
}

static PairVec twice(Vec2 vector) {
    return (PairVec){pair_of(vector.x), pair_of(vector.y)};
}

// Of two that go the same way it is the one in front, whatever their goals, or those behind could wedge it in
// a door.
static PairBits have_right_of_way(const Presence *self, const Couple *others) {
    PairVec flow = {self->facing.x + others->facing.x, self->facing.y + others->facing.y};
    Pair lead = pair_dot(flow, others->toward);
    PairBits go_one_way =
        (PairBits)(pair_dot(twice(self->facing), others->facing) > 0) & (PairBits)(pair_size(lead) > ABREAST);
    return (go_one_way & (PairBits)(lead > 0)) | (~go_one_way & others->goes_first);
}

// The relative velocities that bring two within `berth` before the horizon form a cone with a round tip.
// Returns the limit that touches it nearest to `closing`. It means nothing for one that is within that
// already.
static Limits cone_limits(const Couple *others, Pair berth, Pair horizon, PairVec closing) {
    PairVec toward = others->toward;
    Pair rate = 1 / horizon, sine = berth / others->distance;
    PairVec tip = {toward.x * others->distance * rate, toward.y * others->distance * rate};
    PairVec to_tip = {tip.x - closing.x, tip.y - closing.y};
    Pair length = pair_root(pair_dot(to_tip, to_tip)), shrink = 1 / length;
    PairVec inward = {to_tip.x * shrink, to_tip.y * shrink};
    PairBits is_at_tip = (PairBits)(pair_dot(to_tip, toward) > sine * length);
    PairBits is_on_left =
        (PairBits)(toward.x * closing.y - toward.y * closing.x > HEAD_ON * pair_dot(toward, closing));
    Pair cosine = pair_root(pair_size(1 - sine * sine)), across = pair_choose(is_on_left, -cosine, cosine);
    return (Limits){{pair_choose(is_at_tip, inward.x, toward.x * sine - toward.y * across),
                     pair_choose(is_at_tip, inward.y, toward.y * sine + toward.x * across)},
                    pair_where(is_at_tip, pair_dot(inward, tip) - berth * rate)};
}

// On its own velocity.
static Limits shared_limits(const Presence *self, const Couple *others, Pair berth, Pair horizon,
                            PairBits yields) {
    PairVec closing = {self->velocity.x - others->velocity.x, self->velocity.y - others->velocity.y};
    Limits cone = cone_limits(others, berth, horizon, closing);
    Pair spare = cone.most - pair_dot(cone.toward, closing);
    Pair share =
        pair_choose(yields | (PairBits)(spare > 0), pair_of(YIELDING_SHARE), pair_of(1 - YIELDING_SHARE));
    return (Limits){cone.toward, pair_dot(cone.toward, twice(self->velocity)) +
                                     pair_choose(others->gives_way, share, pair_of(1)) * spare};
}

static Pair at_least(Pair values, double least) {
    return pair_choose((PairBits)(values > least), values, pair_of(least));
}

// Gives the limits on its step, and in `aside` the velocities at which it should step aside.
static Limits limits_of(const Agent *agent, const Couple *others, double speed, double way_left,
                        PairVec *aside) {
    const Presence *self = agent->self->presence;
    double seconds = agent->stride.seconds_left, dt = agent->world->snapshot->dt;
    PairBits yields = others->stands | ~others->gives_way | have_right_of_way(self, others);
    Pair berth = others->touching * pair_choose(others->stands, pair_of(SQUEEZE),
                                                pair_choose(yields, pair_of(YIELDING_BERTH), pair_of(1)));
    Pair gap = others->distance - berth, pace = others->touching / speed;
    Pair horizon = at_least(-at_least(-HORIZON * pace, -way_left / speed), dt);
    Limits shared = shared_limits(self, others, berth, horizon, yields);
    PairBits is_plain = others->stands | (PairBits)(gap <= 0);
    Pair parting = pair_where((PairBits)(gap < -HAIR * berth),
                              pair_choose(yields, gap, gap / 2) / at_least(PARTING_TIME * pace, dt));
    // Standing still is not enough if the other will not turn.
    PairBits dodges = ~is_plain & ~others->gives_way & (PairBits)(shared.most < 0);
    *aside = (PairVec){others->toward.x * parting + pair_where(dodges, shared.toward.x * shared.most),
                       others->toward.y * parting + pair_where(dodges, shared.toward.y * shared.most)};
    Pair plain = pair_choose(others->stands, gap, pair_dot(others->velocity, others->toward) * seconds);
    return (Limits){{pair_choose(is_plain, others->toward.x, shared.toward.x),
                     pair_choose(is_plain, others->toward.y, shared.toward.y)},
                    pair_choose(is_plain, plain, shared.most * seconds)};
}

Vec2 reciprocal_limits(Leeway *leeway, const Agent *agent, const Neighbours *near, double speed,
                       double way_left) {
    Vec2 aside = {0, 0};
    for (int first = 0; first < near->count; first += 2) {
        const Neighbour *two = &near->items[first];
        int count = first + 1 < near->count ? 2 : 1;
        Couple others = couple_of(agent->self->presence, two, two + count - 1);
        PairVec asides;
        Limits limits = limits_of(agent, &others, speed, way_left, &asides);
#pragma GCC unroll 2
        for (int lane = 0; lane < 2; lane++) {
            if (lane == count || two[lane].hidden)
                continue;
            leeway_limit(leeway, (Vec2){limits.toward.x[lane], limits.toward.y[lane]}, limits.most[lane]);
            aside = vec2_add(aside, (Vec2){asides.x[lane], asides.y[lane]});
        }
    }
    return vec2_scale(aside, agent->stride.seconds_left);
}
