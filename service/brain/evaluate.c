#include "service/brain/evaluate.h"

#include "service/brain/facts.h"
#include "service/brain/pick_facts.h"
#include "service/brain/variables.h"
#include "service/combat/skill_state.h"
#include "service/pick/subject.h"

static double combine(Operator op, double left, double right) {
    switch (op) {
    case OP_ADD: return left + right;
    case OP_SUBTRACT: return left - right;
    case OP_MULTIPLY: return left * right;
    case OP_DIVIDE: return right == 0 ? 0 : left / right;
    case OP_MIN: return min_of(left, right);
    case OP_MAX: return max_of(left, right);
    case OP_LESS: return left < right;
    case OP_AT_MOST: return left <= right;
    case OP_GREATER: return left > right;
    case OP_AT_LEAST: return left >= right;
    case OP_EQUAL: return left == right;
    default: return left != right;
    }
}

// Each of a pick's candidates gets a number of its own.
static double draw(const Agent *agent, const Term *term) {
    return agent_random(agent, term->serial + (agent->picks.it ? subject_key(agent->picks.it) << 20 : 0));
}

static double evaluate(Agent *agent, const Term *terms, int index);

static double value_of(Agent *agent, const Term *terms, const Term *term) {
    switch (term->op) {
    case OP_NUMBER: return term->number;
    case OP_FACT: return FACTS[term->left].read(agent);
    case OP_VARIABLE:
    case OP_GLOBAL: return variables_get(agent, term);
    case OP_READY: return skill_is_ready(agent, &agent->monster->skills[term->left]);
    default: break;
    }
    if (term_reads_picks(term))
        return pick_term_value(agent, term);
    double left = evaluate(agent, terms, term->left);
    switch (term->op) {
    case OP_CHANCE: return draw(agent, term) < left;
    case OP_NEGATE: return -left;
    case OP_NOT: return left == 0;
    case OP_ABS: return fabs(left);
    case OP_AND: return left != 0 && evaluate(agent, terms, term->right) != 0;
    case OP_OR: return left != 0 || evaluate(agent, terms, term->right) != 0;
    default: break;
    }
    double right = evaluate(agent, terms, term->right);
    double value = term->op == OP_RANDOM ? quantize(left + (right - left) * draw(agent, term))
                                         : combine(term->op, left, right);
    return isnan(value) ? 0 : value;
}

static double evaluate(Agent *agent, const Term *terms, int index) {
    const Term *term = &terms[index];
    double value = value_of(agent, terms, term);
    if (agent->explanation && agent->explanation->takes_readings && term->name) {
        bool is_truth = term->op == OP_READY || term->op == OP_CHANCE ||
                        (term->op == OP_FACT && FACTS[term->left].is_truth) || pick_term_is_truth(term);
        PUSH(agent->world->work, &agent->explanation->readings, (TracedValue){term->name, value, is_truth});
    }
    return value;
}

double expression_value(Agent *agent, Expression expression, double left_out) {
    if (expression.count == 0)
        return left_out;
    work_spend(agent->world->work, expression.count);
    return evaluate(agent, expression.terms, expression.count - 1);
}

#define ANY_NUMBER ((Span){-INFINITY, INFINITY})

// For an operator that is monotonic in each operand, the extremes are at the corners.
static Span bounds_at_corners(Operator op, Span left, Span right) {
    Span bounds = {INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        double value = combine(op, i % 2 ? left.leave : left.enter, i < 2 ? right.leave : right.enter);
        if (isnan(value))
            return ANY_NUMBER;
        bounds = (Span){min_of(bounds.enter, value), max_of(bounds.leave, value)};
    }
    return bounds;
}

static Span bounds_of(Agent *agent, const Term *terms, int index) {
    const Term *term = &terms[index];
    if (term_reads_picks(term))
        return pick_term_bounds(agent, term);
    if (term->op < OP_CHANCE) {
        double value = value_of(agent, terms, term);
        return (Span){value, value};
    }
    Span left = bounds_of(agent, terms, term->left);
    switch (term->op) {
    case OP_NEGATE: return (Span){-left.leave, -left.enter};
    case OP_ABS: return (Span){max_of(0, max_of(left.enter, -left.leave)), max_of(-left.enter, left.leave)};
    case OP_CHANCE:
    case OP_NOT:
    case OP_AND:
    case OP_OR:
    case OP_EQUAL:
    case OP_UNEQUAL: return (Span){0, 1};
    default: break;
    }
    Span right = bounds_of(agent, terms, term->right);
    if (term->op == OP_RANDOM && left.enter == left.leave && right.enter == right.leave) {
        double value = value_of(agent, terms, term);
        return (Span){value, value};
    }
    bool is_monotonic =
        term->op != OP_RANDOM && (term->op != OP_DIVIDE || right.enter > 0 || right.leave < 0);
    return is_monotonic ? bounds_at_corners(term->op, left, right) : ANY_NUMBER;
}

double expression_upper_bound(Agent *agent, Expression expression) {
    work_spend(agent->world->work, expression.count);
    return bounds_of(agent, expression.terms, expression.count - 1).leave;
}
