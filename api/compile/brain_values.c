// Compiles a node's numbers, expressions and other arguments.
#include "api/compile/brain_reader.h"
#include "service/brain/pick_node.h"

#include <string.h>

static const Expression *read_vector_parts(BrainReader *reader, json_t *value, const JsonPath *path) {
    static const Field PARTS[] = {FIELD("x", FIELD_ANY, 0, 0),
                                  FIELD("y", FIELD_ANY, sizeof(json_t *), 0),
                                  FIELD("z", FIELD_ANY, 2 * sizeof(json_t *), 0),
                                  {0}};
    json_t *given[3] = {0};
    read_object(reader->faults, value, path, PARTS, given);
    Expression *parts = NEW_IN(reader->faults->work, reader->arena, Expression, 3);
    for (int i = 0; i < 3; i++)
        parts[i] = expression_read_number(reader->values, given[i], AT_KEY(path, PARTS[i].name),
                                          -MAX_COORDINATE, MAX_COORDINATE);
    return parts;
}

static Expression read_variable(BrainReader *reader, json_t *value, const JsonPath *path) {
    const char *text = json_string_value(value);
    // A name with no dot is not compiled: the parser would call it unknown, and suggest an unrelated name.
    Expression variable = {0};
    if (!text || strchr(text, '.')) {
        variable = expression_read(reader->values, value, path);
        if (variable.count == 0 ||
            (variable.count == 1 && (variable.terms->op == OP_VARIABLE || variable.terms->op == OP_GLOBAL)))
            return variable;
    }
    REFUSE(reader->faults, path, "bad_name", "\"variable\" must be \"var.NAME\" or \"global.NAME\", not %s",
           faults_quote(reader->faults, text));
    return (Expression){0};
}

static Argument read_argument(BrainReader *reader, const Node *node, const Parameter *parameter,
                              json_t *value, const JsonPath *path) {
    Faults *faults = reader->faults;
    Argument argument = {0};
    switch (parameter->kind) {
    case PARAMETER_AMOUNT:
    case PARAMETER_UPPER:
        argument.amount = expression_read_number(reader->values, value, path, 0, MAX_SECONDS);
        break;
    case PARAMETER_NUMBER:
        argument.amount = expression_read_number(reader->values, value, path, -INFINITY, INFINITY);
        break;
    case PARAMETER_VECTOR: argument.vector = read_vector_parts(reader, value, path); break;
    case PARAMETER_SKILL: argument.choice = expression_read_skill(reader->values, value, path); break;
    case PARAMETER_VARIABLE: argument.amount = read_variable(reader, value, path); break;
    case PARAMETER_PICK: argument.choice = brain_read_pick(reader, value, path); break;
    case PARAMETER_NEW_PICK: argument.choice = brain_read_new_pick(reader, value, path); break;
    case PARAMETER_FORGOTTEN_PICK: argument.choice = brain_read_forgotten_pick(reader, value, path); break;
    case PARAMETER_FILTER:
    case PARAMETER_SCORE:
        argument.amount = brain_read_about_candidate(reader, node, value, path, parameter->kind);
        break;
    case PARAMETER_WORD:
        read_value(faults, value, path, &(Field)WORD_FIELD(parameter->name, 0, parameter->words, 0),
                   &argument.choice);
        break;
    case PARAMETER_FLAG: {
        bool flag = false;
        read_value(faults, value, path, &(Field)FIELD(parameter->name, FIELD_BOOL, 0, 0), &flag);
        argument.choice = flag;
        reader->scope->keeps |= flag ? parameter->keeps : 0;
        break;
    }
    case PARAMETER_NAME:
        if (read_value(faults, value, path, &(Field)NAME_FIELD(parameter->name, 0, 0), &argument.name))
            argument.name = work_copy_text(faults->work, reader->arena, argument.name);
        break;
    }
    return argument;
}

// For a node that goes to a position, or else to the pick in its `on`.
static void check_goal(BrainReader *reader, const JsonPath *path, const Node *node, const char *name,
                       bool is_given) {
    if (is_given && node->has_on)
        REFUSE(reader->faults, AT_KEY(path, "on"), "conflict", "give \"%s\" or \"on\", not both", name);
    if (!is_given && !node->has_on && !faults_exist_under(reader->faults, AT_KEY(path, name)))
        REFUSE(reader->faults, AT_KEY(path, name), "required", "\"%s\" or \"on\" is required", name);
}

void brain_read_arguments(BrainReader *reader, const NodeForm *form, const JsonPath *path, Node *node) {
    const Parameter *parameters = node->type->parameters;
    json_t *const *given = form->arguments;
    for (int i = 0; i < MAX_PARAMETERS; i++) {
        if (parameters[i].kind == PARAMETER_VECTOR)
            check_goal(reader, path, node, parameters[i].name, given[i]);
        if (!given[i])
            continue;
        node->arguments[i] =
            read_argument(reader, node, &parameters[i], given[i], AT_KEY(path, parameters[i].name));
        if (i > 0 && parameters[i].kind == PARAMETER_UPPER && json_is_number(given[i]) &&
            json_number_value(given[i]) < json_number_value(given[i - 1]))
            REFUSE(reader->faults, AT_KEY(path, parameters[i].name), "out_of_range",
                   "\"%s\" cannot be less than \"%s\"", parameters[i].name, parameters[i - 1].name);
    }
    if (node->type->run == pick_node_run)
        brain_finish_pick(reader, form, path, node);
}
