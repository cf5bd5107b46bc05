#include "service/brain/evaluate.h"

#include "service/brain/facts.h"
#include "service/brain/pick_facts.h"
#include "service/brain/variables.h"
#include "service/combat/skill_state.h"
#include "service/pick/subject.h"

double expression_combine(Operator op, double left, double right) {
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

double expression_term_value(Agent *agent, const Term *terms, const Term *term) {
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
                                         : expression_combine(term->op, left, right);
    return isnan(value) ? 0 : value;
}

static double evaluate(Agent *agent, const Term *terms, int index) {
    const Term *term = &terms[index];
    double value = expression_term_value(agent, terms, term);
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
