#include "api/compile/expressions.h"

#include "service/base/spelling.h"

#include <string.h>

static Expression constant(const MonsterReader *reader, double number) {
    Work *work = reader->faults->work;
    Term term = {OP_NUMBER, .number = number};
    return (Expression){work_copy_to(work, reader->arena, &term, sizeof term), 1,
                        work_copy_text(work, reader->arena, work_format(work, "%.15g", number))};
}

Expression expression_read(const MonsterReader *reader, json_t *value, const JsonPath *path) {
    static const char *const CODES[] = {[PARSE_ERROR_SYNTAX] = "bad_expression",
                                        [PARSE_ERROR_UNKNOWN_NAME] = "unknown_name",
                                        [PARSE_ERROR_MISPLACED] = "misplaced"};
    static const Field TEXT = {.kind = FIELD_TEXT, .max = MAX_EXPRESSION_BYTES};
    Faults *faults = reader->faults;
    const char *text = NULL;
    // Once the list of faults is full, compiling would only waste time on spelling suggestions.
    if (faults->count >= MAX_FAULTS || !read_value(faults, value, path, &TEXT, &text))
        return (Expression){0};
    ParseErrors mistakes;
    Expression expression = parser_compile(faults->work, reader->arena, reader->scope, text, &mistakes);
    for (int i = 0; i < mistakes.count; i++) {
        ParseError mistake = mistakes.items[i];
        REFUSE(faults, path, CODES[mistake.kind], "column %d: %s", mistake.column, mistake.message);
        faults_locate_last(faults, 0, mistake.column);
    }
    return expression;
}

Expression expression_read_condition(const MonsterReader *reader, json_t *value, const JsonPath *path) {
    if (json_is_boolean(value) || json_is_number(value))
        return constant(reader, json_is_true(value) || json_number_value(value) != 0);
    return value ? expression_read(reader, value, path) : (Expression){0};
}

Expression expression_read_number(const MonsterReader *reader, json_t *value, const JsonPath *path,
                                  double min, double max) {
    if (!value || json_is_string(value))
        return value ? expression_read(reader, value, path) : (Expression){0};
    // As in an expression, true is 1 and false is 0.
    double number = json_is_true(value);
    if (!json_is_boolean(value))
        read_value(reader->faults, value, path, &(Field)NUMBER_FIELD("number", 0, min, max, 0), &number);
    return constant(reader, number);
}

int expression_read_skill(const MonsterReader *reader, json_t *value, const JsonPath *path) {
    const Scope *scope = reader->scope;
    const char *name = NULL;
    if (!read_value(reader->faults, value, path, &(Field){.kind = FIELD_TEXT}, &name))
        return 0;
    for (int i = 0; i < scope->skill_count; i++)
        if (strcmp(scope->skill_names[i], name) == 0)
            return i;
    Spelling spelling = spelling_of(name, strlen(name));
    for (int i = 0; i < scope->skill_count; i++)
        spelling_offer(&spelling, scope->skill_names[i]);
    faults_add_unknown(reader->faults, path, "unknown_skill", "skill", name, spelling.nearest);
    return 0;
}
