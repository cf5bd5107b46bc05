#include "service/brain/formulas.h"

#include "service/brain/evaluate.h"

void formula_store(const Formula *formula, double value, void *into) {
    void *member = (char *)into + formula->offset;
    value = clamp(formula->is_whole ? round(value) : value, formula->min, formula->max);
    if (formula->is_duration)
        *(Duration *)member = duration_of(value);
    else
        *(double *)member = value;
}

void formulas_evaluate(Agent *agent, Formulas formulas, void *into) {
    for (int i = 0; i < formulas.count; i++)
        formula_store(&formulas.items[i], expression_value(agent, formulas.items[i].expression, 0), into);
}
