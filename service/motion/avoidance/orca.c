// Two changes to ORCA keep a dense crowd from locking. No constraint forbids standing still, so there is
// always a solution. And of any two moving agents one has the right of way: the other keeps a wider spacing,
// and steps aside as the first comes inside it.
#include "service/motion/avoidance/orca.h"

#include "service/base/simd.h"

// The agent that yields keeps this many contact distances away.
#define YIELDING_SPACING 1.1

// The time horizon, and the time allowed to undo an overlap, each as the time to walk that many contact
// distances.
#define HORIZON 2.5
#define SEPARATION_TIME 0.4

// The agent that yields makes this share of the velocity change that a pair needs. If no change is needed,
// each agent may use this share of the slack. That adds up to more than all of it, but the allowances still
// hold.
#define YIELDING_SHARE 0.75

// Two agents are abreast if the sum of their courses has less than this along the line between them.
#define ABREAST 0.1

// Within this slope a meeting is head on, and both agents keep right.
#define HEAD_ON 0.05

// Two neighbours, one in each SIMD lane. Branches on a neighbour's case would be mispredicted, so every case
// is computed and the right one is selected.
typedef struct {
    Vec2x2 toward, velocity, course;
    Double2 distance, touching;
    Mask2 stands, gives_way, goes_first;
} NeighbourPair;

typedef struct {
    Vec2x2 toward;
    Double2 most;
} ConstraintPair;

#define BOTH(field) ((Double2){a->field, b->field})
#define MASK_OF(first, second) ((Mask2){-(uint64_t)(first), -(uint64_t)(second)})

static NeighbourPair pair_of_neighbours(const Collider *self, const Neighbour *a, const Neighbour *b) {
    return (NeighbourPair){
        {BOTH(toward.x), BOTH(toward.y)},
        {BOTH(collider->velocity.x), BOTH(collider->velocity.y)},
        {BOTH(collider->course.x), BOTH(collider->course.y)},
        BOTH(distance),
        BOTH(touching),
        MASK_OF(a->collider->stands, b->collider->stands),
        MASK_OF(a->collider->gives_way, b->collider->gives_way),
        MASK_OF(collider_has_priority(a->collider, self), collider_has_priority(b->collider, self))};
}

static Vec2x2 splat_vec2(Vec2 vector) {
    return (Vec2x2){simd_splat(vector.x), simd_splat(vector.y)};
}

// Whether each neighbour has the right of way. Of two agents that go the same way, the one in front has it
// whatever their ranks, or those behind could wedge it in a door.
static Mask2 have_right_of_way(const Collider *self, const NeighbourPair *others) {
    Vec2x2 flow = {self->course.x + others->course.x, self->course.y + others->course.y};
    Double2 lead = simd_dot(flow, others->toward);
    Mask2 go_one_way =
        (Mask2)(simd_dot(splat_vec2(self->course), others->course) > 0) & (Mask2)(simd_abs(lead) > ABREAST);
    return (go_one_way & (Mask2)(lead > 0)) | (~go_one_way & others->goes_first);
}

// The velocity obstacle is a cone with a round tip: the relative velocities that bring two agents within
// `spacing` before the horizon. Returns its tangent half-plane nearest to `closing`. The result is
// meaningless for a neighbour that is already within `spacing`.
static ConstraintPair cone_constraints(const NeighbourPair *others, Double2 spacing, Double2 horizon,
                                       Vec2x2 closing) {
    Vec2x2 toward = others->toward;
    Double2 rate = 1 / horizon, sine = spacing / others->distance;
    Vec2x2 tip = {toward.x * others->distance * rate, toward.y * others->distance * rate};
    Vec2x2 to_tip = {tip.x - closing.x, tip.y - closing.y};
    Double2 length = simd_sqrt(simd_dot(to_tip, to_tip)), shrink = 1 / length;
    Vec2x2 inward = {to_tip.x * shrink, to_tip.y * shrink};
    Mask2 is_at_tip = (Mask2)(simd_dot(to_tip, toward) > sine * length);
    Mask2 is_on_left =
        (Mask2)(toward.x * closing.y - toward.y * closing.x > HEAD_ON * simd_dot(toward, closing));
    Double2 cosine = simd_sqrt(simd_abs(1 - sine * sine)), across = simd_select(is_on_left, -cosine, cosine);
    return (ConstraintPair){{simd_select(is_at_tip, inward.x, toward.x * sine - toward.y * across),
                             simd_select(is_at_tip, inward.y, toward.y * sine + toward.x * across)},
                            simd_mask(is_at_tip, simd_dot(inward, tip) - spacing * rate)};
}

// The ORCA half-planes: the agent's share of the cone's constraint, applied to its own velocity.
static ConstraintPair reciprocal_constraints(const Collider *self, const NeighbourPair *others,
                                             Double2 spacing, Double2 horizon, Mask2 yields) {
    Vec2x2 closing = {self->velocity.x - others->velocity.x, self->velocity.y - others->velocity.y};
    ConstraintPair cone = cone_constraints(others, spacing, horizon, closing);
    Double2 spare = cone.most - simd_dot(cone.toward, closing);
    Double2 share =
        simd_select(yields | (Mask2)(spare > 0), simd_splat(YIELDING_SHARE), simd_splat(1 - YIELDING_SHARE));
    return (ConstraintPair){cone.toward, simd_dot(cone.toward, splat_vec2(self->velocity)) +
                                             simd_select(others->gives_way, share, simd_splat(1)) * spare};
}

static Double2 at_least(Double2 values, double least) {
    return simd_select((Mask2)(values > least), values, simd_splat(least));
}

// Returns the constraints on the agent's step, and sets `aside` to the velocities at which it should step
// aside.
static ConstraintPair constraints_for(const Agent *agent, const NeighbourPair *others, Mask2 yields,
                                      double speed, double route_left, Vec2x2 *aside) {
    const Collider *self = agent->self->collider;
    double seconds = agent->motion.seconds_left, dt = agent->world->snapshot->dt;
    Double2 spacing =
        others->touching * simd_select(others->stands, simd_splat(TIGHTEST_GAP),
                                       simd_select(yields, simd_splat(YIELDING_SPACING), simd_splat(1)));
    Double2 gap = others->distance - spacing, pace = others->touching / speed;
    Double2 horizon = at_least(-at_least(-HORIZON * pace, -route_left / speed), dt);
    ConstraintPair shared = reciprocal_constraints(self, others, spacing, horizon, yields);
    Mask2 skips_cone = others->stands | (Mask2)(gap <= 0);
    Double2 separation = simd_mask((Mask2)(gap < -STOP_MARGIN * spacing),
                                   simd_select(yields, gap, gap / 2) / at_least(SEPARATION_TIME * pace, dt));
    // Standing still is not enough when the neighbour does not give way.
    Mask2 dodges = ~skips_cone & ~others->gives_way & (Mask2)(shared.most < 0);
    *aside = (Vec2x2){others->toward.x * separation + simd_mask(dodges, shared.toward.x * shared.most),
                      others->toward.y * separation + simd_mask(dodges, shared.toward.y * shared.most)};
    Double2 direct = simd_select(others->stands, gap, simd_dot(others->velocity, others->toward) * seconds);
    return (ConstraintPair){{simd_select(skips_cone, others->toward.x, shared.toward.x),
                             simd_select(skips_cone, others->toward.y, shared.toward.y)},
                            simd_select(skips_cone, direct, shared.most * seconds)};
}

// Whether a delayed agent drops its soft constraint toward the other. The hard spacing still holds.
static bool pushes(const Collider *self, const Collider *other, bool yields) {
    return self->delay > 0 && !other->stands && other->gives_way &&
           (!yields || (self->starves && self->delay > LONG_DELAY && self->delay > other->delay));
}

Vec2 orca_add_constraints(Constraints *planes, const Agent *agent, const PreferredVelocity *pref) {
    const Collider *self = agent->self->collider;
    const Neighbours *near = pref->near;
    Vec2 aside = {0, 0};
    for (int first = 0; first < near->count; first += 2) {
        const Neighbour *two = &near->items[first];
        int count = first + 1 < near->count ? 2 : 1;
        NeighbourPair others = pair_of_neighbours(self, two, two + count - 1);
        Mask2 yields = others.stands | ~others.gives_way | have_right_of_way(self, &others);
        Vec2x2 asides;
        ConstraintPair pair = constraints_for(agent, &others, yields, pref->speed, pref->route_left, &asides);
#pragma GCC unroll 2
        for (int lane = 0; lane < 2; lane++) {
            if (lane == count || two[lane].hidden || pushes(self, two[lane].collider, yields[lane]))
                continue;
            constraints_add(planes, (Vec2){pair.toward.x[lane], pair.toward.y[lane]}, pair.most[lane]);
            aside = vec2_add(aside, (Vec2){asides.x[lane], asides.y[lane]});
        }
    }
    return vec2_scale(aside, agent->motion.seconds_left);
}
