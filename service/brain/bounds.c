#include "service/brain/bounds.h"

#include "service/base/angle.h"
#include "service/brain/candidate_tree.h"
#include "service/brain/evaluate.h"
#include "service/brain/pick_facts.h"
#include "service/motion/flight_height.h"
#include "service/motion/locomotion.h"
#include "service/pick/subject.h"

#define ANY_NUMBER ((Span){-INFINITY, INFINITY})
#define ANY_TRUTH ((Span){0, 1})
#define ANY_ANGLE ((Span){0, 180})

typedef struct {
    Agent *agent;
    const Term *terms;
    Candidate it;
} Bounding;

static Span exactly(double value) {
    return (Span){value, value};
}

static Span distances_from(const Agent *agent, const Extent *extent, Vec3 position) {
    Point from = agent_point_of(agent, position);
    Box box = extent->box;
    Point far = {{max_of(from.at.x - box.low.x, box.high.x - from.at.x),
                  max_of(from.at.y - box.low.y, box.high.y - from.at.y)},
                 max_of(from.height - extent->heights.enter, extent->heights.leave - from.height)};
    return (Span){max_of(vec2_distance(from.at, box_nearest(box, from.at)) - TOLERANCE, 0),
                  point_distance(far, (Point){{0, 0}, 0}) + TOLERANCE};
}

// The angles at `vertex` between that direction and the disc round the box.
static Span angles_from(const Agent *agent, Box box, Vec3 vertex, Vec2 direction) {
    Vec2 half = vec2_scale(vec2_sub(box.high, box.low), 0.5),
         offset = vec2_sub(vec2_add(box.low, half), agent_ground_of(agent, vertex));
    double radius = vec2_length(half), tangent_sq = vec2_dot(offset, offset) - radius * radius;
    if (tangent_sq <= TOLERANCE)
        return ANY_ANGLE;
    // A tangent is never less than its angle in radians.
    double middle = fabs(angle_between(direction, offset)),
           spread = radius / sqrt(tangent_sq) * DEGREES_PER_RADIAN + TOLERANCE;
    return (Span){max_of(middle - spread, 0), min_of(middle + spread, 180)};
}

// No route to a place is shorter than the straight line. One to a body may end short of the body.
static Span route_bounds(const Bounding *bounding) {
    const Agent *agent = bounding->agent;
    const Extent *extent = bounding->it.extent;
    if (agent->picks.it->is_body)
        return (Span){0, INFINITY};
    Vec2 from = agent->motion.at;
    Vec2 to = motion_project(agent, extent ? box_nearest(extent->box, from)
                                           : agent_ground_of(agent, agent->picks.it->position));
    double least = max_of(vec2_distance(from, to), extent ? extent->least_route : 0);
    return (Span){max_of(least - TOLERANCE, 0), INFINITY};
}

// For a fact that differs between the members of a tree's node, and not by their positions.
static Span member_bounds(const Bounding *bounding, const Term *term) {
    const PickFact *fact = &PICK_FACTS[term->right];
    const KeyedValues *threats = &bounding->agent->memory.threats;
    if (fact->is_observed)
        return candidate_tree_range(bounding->agent, bounding->it.tree, bounding->it.node, term);
    if (!(fact->keeps & KEEPS_THREAT))
        return fact->is_truth ? ANY_TRUTH : (Span){0, INFINITY};
    Span bounds = exactly(0);
    work_spend(bounding->agent->world->work, threats->count);
    for (int i = 0; i < threats->count; i++)
        bounds = span_with(bounds, threats->items[i].value);
    return bounds;
}

// A flyer's distance to an object is measured from the floor under the flyer.
static Span own_distances(const Agent *agent, const Extent *extent) {
    Span distances = distances_from(agent, extent, agent_position(agent));
    return is_flyer(agent) && agent->picks.it->object ? (Span){distances.enter, INFINITY} : distances;
}

static Span fact_bounds(const Bounding *bounding, const Term *term) {
    Agent *agent = bounding->agent;
    const PickFact *fact = &PICK_FACTS[term->right];
    const Extent *extent = bounding->it.extent;
    if (fact->is_costly)
        return fact->is_truth ? ANY_TRUTH : route_bounds(bounding);
    if (bounding->it.tree && fact->varies == VARIES_NOT)
        return member_bounds(bounding, term);
    if (!extent)
        return exactly(pick_term_value(agent, term));
    Span across = {extent->box.low.y, extent->box.high.y};
    switch (fact->varies) {
    case VARIES_AS_DISTANCE: return own_distances(agent, extent);
    case VARIES_AS_ANGLE:
        return angles_from(agent, extent->box, agent_position(agent), agent->turn.posted_facing);
    case VARIES_AS_X: return (Span){extent->box.low.x, extent->box.high.x};
    case VARIES_AS_Y: return agent->map->plane == PLANE_XY ? across : extent->heights;
    case VARIES_AS_Z: return agent->map->plane == PLANE_XY ? extent->heights : across;
    default: return exactly(pick_term_value(agent, term));
    }
}

// For a distance or an angle in which `it` stands for some places.
static Span measure_bounds(const Bounding *bounding, const Term *term) {
    Agent *agent = bounding->agent;
    const Extent *extent = bounding->it.extent;
    bool has_third = term->op == OP_ANGLE, is_first = term->left == PICK_IT;
    int other = !is_first ? term->left : has_third ? term->third : term->right;
    Subject fixed = subject_of_pick(agent, other), vertex = subject_of_pick(agent, term->right);
    if (other == PICK_IT || !fixed.exists || !vertex.exists)
        return (Span){0, INFINITY};
    if (term->op == OP_DISTANCE)
        return distances_from(agent, extent, fixed.position);
    if (has_third ? term->right == PICK_IT : is_first)
        return has_third && !subject_of_pick(agent, term->third).exists ? (Span){0, INFINITY} : ANY_ANGLE;
    if (has_third)
        return angles_from(agent, extent->box, vertex.position,
                           agent_ground_of(agent, vec3_sub(fixed.position, vertex.position)));
    int before = subject_switch(agent, other);
    Vec2 facing = subject_facing(agent);
    subject_switch(agent, before);
    return angles_from(agent, extent->box, fixed.position, facing);
}

static Span pick_term_bounds(const Bounding *bounding, const Term *term) {
    if (term->op == OP_PICK_FACT && term->left == PICK_IT)
        return fact_bounds(bounding, term);
    if (term->op == OP_SEES)
        return term->left == bounding->it.seen_by && term->right == PICK_IT ? exactly(1) : ANY_TRUTH;
    if (bounding->it.tree && term->left == PICK_IT && term->op < OP_DISTANCE)
        return candidate_tree_range(bounding->agent, bounding->it.tree, bounding->it.node, term);
    if (bounding->it.tree && term->left == PICK_IT && term->op == OP_OFF_FACING)
        return (Span){0, subject_of_pick(bounding->agent, term->right).exists ? 180 : INFINITY};
    bool measures_it = term->op >= OP_DISTANCE && (term->left == PICK_IT || term->right == PICK_IT ||
                                                   (term->op == OP_ANGLE && term->third == PICK_IT));
    return measures_it && bounding->it.extent ? measure_bounds(bounding, term)
                                              : exactly(pick_term_value(bounding->agent, term));
}

// For an operator that is monotonic in each operand, the extremes are at the corners.
static Span bounds_at_corners(Operator op, Span left, Span right) {
    Span bounds = EMPTY_SPAN;
    for (int i = 0; i < 4; i++) {
        double value =
            expression_combine(op, i % 2 ? left.leave : left.enter, i < 2 ? right.leave : right.enter);
        if (isnan(value))
            return ANY_NUMBER;
        bounds = span_with(bounds, value);
    }
    return bounds;
}

static Span truth_of(Span number) {
    return (Span){number.enter > 0 || number.leave < 0, number.enter != 0 || number.leave != 0};
}

static Span bounds_of(const Bounding *bounding, int index) {
    const Term *term = &bounding->terms[index];
    if (term_reads_picks(term))
        return pick_term_bounds(bounding, term);
    if (term->op < OP_CHANCE)
        return exactly(expression_term_value(bounding->agent, bounding->terms, term));
    Span left = bounds_of(bounding, term->left);
    switch (term->op) {
    case OP_NEGATE: return (Span){-left.leave, -left.enter};
    case OP_ABS: return (Span){max_of(0, max_of(left.enter, -left.leave)), max_of(-left.enter, left.leave)};
    case OP_NOT: return (Span){1 - truth_of(left).leave, 1 - truth_of(left).enter};
    case OP_CHANCE: return ANY_TRUTH;
    default: break;
    }
    Span right = bounds_of(bounding, term->right);
    switch (term->op) {
    case OP_EQUAL:
    case OP_UNEQUAL:
        return left.leave < right.enter || right.leave < left.enter ? exactly(term->op == OP_UNEQUAL)
                                                                    : ANY_TRUTH;
    case OP_AND: return bounds_at_corners(OP_MIN, truth_of(left), truth_of(right));
    case OP_OR: return bounds_at_corners(OP_MAX, truth_of(left), truth_of(right));
    case OP_RANDOM:
        if (!bounding->it.extent && !bounding->it.tree && left.enter == left.leave &&
            right.enter == right.leave)
            return exactly(expression_term_value(bounding->agent, bounding->terms, term));
        left =
            (Span){min_of(left.enter, right.enter) - TOLERANCE, max_of(left.leave, right.leave) + TOLERANCE};
        return isfinite(left.leave - left.enter) ? left : ANY_NUMBER;
    case OP_DIVIDE: return truth_of(right).enter == 1 ? bounds_at_corners(term->op, left, right) : ANY_NUMBER;
    default: return bounds_at_corners(term->op, left, right);
    }
}

Span expression_bounds(Agent *agent, Expression expression, Candidate candidate) {
    work_spend(agent->world->work, expression.count);
    return bounds_of(&(Bounding){agent, expression.terms, candidate}, expression.count - 1);
}

bool expression_is_ruled_out(Agent *agent, Expression condition, Candidate candidate) {
    return condition.count > 0 && truth_of(expression_bounds(agent, condition, candidate)).leave == 0;
}
