#include "api/compile/senses.h"

#include "api/compile/stat_formulas.h"

#define AT(member) offsetof(Senses, member)

const Field SENSES_FIELDS[] = {
    NUMBER_FIELD("sight", AT(sight), 0, MAX_AMOUNT, 0),
    NUMBER_FIELD("lose_sight", AT(lose_sight), 0, MAX_AMOUNT, 0),
    NUMBER_FIELD("fov", AT(fov), 0, 360, 0),
    NUMBER_FIELD("near", AT(near), 0, MAX_AMOUNT, 0),
    FIELD("through_walls", FIELD_BOOL, AT(through_walls), 0),
    NUMBER_FIELD("eye_height", AT(eye_height), 0, MAX_COORDINATE, 0),
    FIELD("forget_after", FIELD_SECONDS, AT(forget_after), 0),
    NUMBER_FIELD("hearing", AT(hearing), 0, MAX_AMOUNT, 0),
    FIELD("notice_time", FIELD_SECONDS, AT(notice_time), 0),
    {0},
};

static const Senses DEFAULTS = {.sight = 10, .fov = 360, .eye_height = 1, .forget_after = 5000000};

static bool is_found_by_senses(const Term *term) {
    return term->op == OP_FACT && (strncmp(term->name, "enemy.", strlen("enemy.")) == 0 ||
                                   strncmp(term->name, "ally.", strlen("ally.")) == 0);
}

static void refuse_circles(Faults *faults, const JsonPath *path, Formulas formulas) {
    for (const Field *field = SENSES_FIELDS; field->name; field++) {
        const Formula *formula = formulas_find(formulas, field->offset);
        for (int i = 0; formula && i < formula->expression.count; i++) {
            const Term *term = &formula->expression.terms[i];
            if (!is_found_by_senses(term))
                continue;
            REFUSE(faults, AT_KEY(path, field->name), "misplaced",
                   "\"%s\" cannot read \"%s\", which depends on the senses; it may read what the agent "
                   "remembers, such as \"target.exists\" or \"clue.age\"",
                   field->name, term->name);
            break;
        }
    }
}

void senses_read(const MonsterReader *reader, json_t *object, Monster *monster) {
    const JsonPath *path = AT_KEY(NULL, "senses");
    Senses *senses = &monster->base_stats.senses;
    FormulaReader formulas = {reader, .base = senses};
    *senses = DEFAULTS;
    senses->lose_sight = -1;
    if (object)
        formulas_read_object(&formulas, object, path, SENSES_FIELDS, senses);
    bool loses_at_sight = senses->lose_sight < 0;
    Formulas found = stat_formulas_finish(&formulas, senses, &DEFAULTS);
    refuse_circles(reader->faults, path, found);
    if (!faults_exist_under(reader->faults, path))
        senses_complete(senses, loses_at_sight);
    stat_formulas_add(reader, monster, (StatFormulas){.senses = found, .loses_at_sight = loses_at_sight});
}
