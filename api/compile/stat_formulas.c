#include "api/compile/stat_formulas.h"

#include "service/brain/formulas.h"

static bool is_constant(Expression expression) {
    for (const Term *term = expression.terms; term < expression.terms + expression.count; term++)
        if (term->op != OP_NUMBER && term->op < OP_NEGATE)
            return false;
    return true;
}

Formulas stat_formulas_finish(FormulaReader *reader, void *base, const void *defaults) {
    _Static_assert(sizeof(Duration) == sizeof(double), "both are copied alike");
    Agent nobody = {.world = &(World){.work = reader->values->faults->work}};
    int kept = 0;
    for (int i = 0; i < reader->found.count; i++) {
        Formula formula = reader->found.items[i];
        if (reader->values->faults->count == 0 && is_constant(formula.expression)) {
            formulas_evaluate(&nobody, (Formulas){&formula, 1}, base);
            continue;
        }
        memmove((char *)base + formula.offset, (const char *)defaults + formula.offset, sizeof(double));
        reader->found.items[kept++] = formula;
    }
    reader->found.count = kept;
    return formulas_finish(reader);
}

void stat_formulas_add(const MonsterReader *reader, Monster *monster, StatFormulas more) {
    if (more.senses.count + more.movement.count + more.costs.count == 0)
        return;
    StatFormulas all = monster->stat_formulas ? *monster->stat_formulas : (StatFormulas){0};
    all.senses = more.senses.count > 0 ? more.senses : all.senses;
    all.movement = more.movement.count > 0 ? more.movement : all.movement;
    all.costs = more.costs.count > 0 ? more.costs : all.costs;
    all.loses_at_sight |= more.loses_at_sight;
    monster->stat_formulas = COPY_TO(reader->faults->work, reader->arena, &all, 1);
}
