#include "api/compile/formulas.h"

static size_t offset_in_base(const FormulaReader *reader, const void *member) {
    return (size_t)((const char *)member - (const char *)reader->base);
}

// Returns the number that stands in for the expression.
static double read_formula(FormulaReader *reader, json_t *text, const JsonPath *path, const Field *field,
                           void *into) {
    Formula formula = {expression_read(reader->values, text, path),
                       offset_in_base(reader, field_member(field, into)),
                       field->min + (field->rules & EXCLUSIVE_MIN ? LEAST_POSITIVE : 0),
                       field_max(field),
                       field->kind == FIELD_SECONDS,
                       field->rules & INTEGER};
    PUSH(reader->values->faults->work, &reader->found, formula);
    return clamp(1, formula.min, formula.max);
}

// Returns the object, or a copy of it that has a number in place of each expression.
static json_t *take_formulas(FormulaReader *reader, json_t *object, const JsonPath *path, const Field *fields,
                             void *into) {
    json_t *plain = object;
    for (const Field *field = fields; field->name; field++) {
        json_t *value = json_object_get(object, field->name), *taken = value;
        if (field->kind == FIELD_GROUP)
            taken = take_formulas(reader, value, AT_KEY(path, field->name), field->fields, into);
        else if ((field->kind == FIELD_NUMBER || field->kind == FIELD_SECONDS) && json_is_string(value))
            taken = json_real(read_formula(reader, value, AT_KEY(path, field->name), field, into));
        if (taken == value)
            continue;
        plain = plain == object ? json_copy(object) : plain;
        json_object_set_new_nocheck(plain, field->name, taken);
    }
    return plain;
}

bool formulas_read_object(FormulaReader *reader, json_t *object, const JsonPath *path, const Field *fields,
                          void *into) {
    Faults *faults = reader->values->faults;
    int faults_before = faults->count;
    read_object(faults, take_formulas(reader, object, path, fields, into), path, fields, into);
    return faults->count == faults_before;
}

bool formulas_include(const FormulaReader *reader, const void *member) {
    return formulas_find((Formulas){reader->found.items, reader->found.count},
                         offset_in_base(reader, member));
}

Formulas formulas_finish(const FormulaReader *reader) {
    if (reader->found.count == 0)
        return (Formulas){0};
    return (Formulas){work_copy_to(reader->values->faults->work, reader->values->arena, reader->found.items,
                                   (size_t)reader->found.count * sizeof(Formula)),
                      reader->found.count};
}
