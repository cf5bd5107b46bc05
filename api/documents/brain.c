#include "api/documents/brain.h"

#include "service/base/spelling.h"

#include <string.h>

typedef struct {
    Faults *faults;
    Arena *arena;
    Scope *scope;
    const char **type_names;
    LIST(Node) nodes;
    bool past_limit;
} BrainReader;

typedef struct {
    const char *name, *animation;
    bool hold;
    json_t *when, *children, *arguments[MAX_PARAMETERS];
} NodeForm;

static const Field COMMON_FIELDS[] = {
    FIELD("do", FIELD_TEXT, UNUSED, 0),
    NAME_FIELD("name", offsetof(NodeForm, name), 0),
    NAME_FIELD("animation", offsetof(NodeForm, animation), 0),
    FIELD("hold", FIELD_BOOL, offsetof(NodeForm, hold), 0),
    UNSUPPORTED_FIELD("interrupts", FIELD_LIST),
    UNSUPPORTED_FIELD("timeout", FIELD_ANY),
    UNSUPPORTED_FIELD("cooldown", FIELD_ANY),
};

// With `when`, `children` and the end of the table.
enum { MAX_NODE_FIELDS = COUNT_OF(COMMON_FIELDS) + MAX_PARAMETERS + 3 };

static void list_fields(const NodeType *type, Field *fields) {
    memcpy(fields, COMMON_FIELDS, sizeof COMMON_FIELDS);
    fields += COUNT_OF(COMMON_FIELDS);
    *fields++ =
        (Field)FIELD("when", FIELD_ANY, offsetof(NodeForm, when), type->traits & NEEDS_WHEN ? REQUIRED : 0);
    if (type->role == ROLE_COMPOSITE)
        *fields++ = (Field)FIELD("children", FIELD_LIST, offsetof(NodeForm, children), REQUIRED);
    for (int i = 0; i < MAX_PARAMETERS && type->parameters[i].name; i++)
        *fields++ = (Field)FIELD(type->parameters[i].name, FIELD_ANY,
                                 offsetof(NodeForm, arguments) + (size_t)i * sizeof(json_t *),
                                 type->parameters[i].required ? REQUIRED : 0);
    *fields = (Field){0};
}

static Expression constant(BrainReader *reader, double number) {
    Term term = {OP_NUMBER, .number = number};
    return (Expression){work_copy_to(reader->faults->work, reader->arena, &term, sizeof term), 1};
}

static Expression read_expression(BrainReader *reader, json_t *value, const Place *place) {
    static const char *const CODES[] = {[MISTAKE_SYNTAX] = "bad_expression",
                                        [MISTAKE_UNKNOWN_NAME] = "unknown_name",
                                        [MISTAKE_UNSUPPORTED] = "unsupported"};
    static const Field TEXT = {.kind = FIELD_TEXT, .most = MAX_EXPRESSION_BYTES};
    Faults *faults = reader->faults;
    const char *text = NULL;
    // Past the last fault that is listed, looking for near names is wasted.
    if (faults->count >= MAX_FAULTS || !read_value(faults, value, place, &TEXT, &text))
        return (Expression){0};
    Mistake mistake;
    Expression expression = parser_compile(faults->work, reader->arena, reader->scope, text, &mistake);
    if (mistake.message) {
        REFUSE(faults, place, CODES[mistake.kind], "column %d: %s", mistake.column, mistake.message);
        faults_locate_last(faults, 0, mistake.column);
    }
    return expression;
}

static Expression read_condition(BrainReader *reader, json_t *value, const Place *place) {
    if (json_is_boolean(value) || json_is_number(value))
        return constant(reader, json_is_true(value) || json_number_value(value) != 0);
    return read_expression(reader, value, place);
}

static Expression read_amount(BrainReader *reader, json_t *value, const Place *place) {
    static const Field NUMBER = NUMBER_FIELD("amount", 0, 0, MAX_SECONDS, 0);
    if (json_is_string(value))
        return read_expression(reader, value, place);
    double number = 0;
    read_value(reader->faults, value, place, &NUMBER, &number);
    return constant(reader, number);
}

static int read_skill_name(BrainReader *reader, json_t *value, const Place *place) {
    const Scope *scope = reader->scope;
    const char *name = NULL;
    if (!read_value(reader->faults, value, place, &(Field){.kind = FIELD_TEXT}, &name))
        return 0;
    for (int i = 0; i < scope->skill_count; i++)
        if (strcmp(scope->skills[i].name, name) == 0)
            return i;
    Spelling spelling = spelling_of(name, strlen(name));
    for (int i = 0; i < scope->skill_count; i++)
        spelling_offer(&spelling, scope->skills[i].name);
    faults_add_unknown(reader->faults, place, "unknown_skill", "skill", name, spelling.nearest);
    return 0;
}

static Argument read_argument(BrainReader *reader, const Parameter *parameter, json_t *value,
                              const Place *place) {
    Argument argument = {0};
    switch (parameter->kind) {
    case PARAMETER_AMOUNT: argument.amount = read_amount(reader, value, place); break;
    case PARAMETER_SKILL: argument.choice = read_skill_name(reader, value, place); break;
    case PARAMETER_WORD:
        read_value(reader->faults, value, place,
                   &(Field)WORD_FIELD(parameter->name, 0, parameter->words, parameter->unsupported_words, 0),
                   &argument.choice);
        break;
    case PARAMETER_UNSUPPORTED:
        read_value(reader->faults, value, place, &(Field)UNSUPPORTED_FIELD(parameter->name, FIELD_ANY), NULL);
        break;
    }
    return argument;
}

static bool any_node_has(const char *key) {
    for (const NodeType *type = NODE_TYPES; type->name; type++) {
        Field fields[MAX_NODE_FIELDS];
        list_fields(type, fields);
        for (const Field *field = fields; field->name; field++)
            if (strcmp(field->name, key) == 0)
                return true;
    }
    return false;
}

// NULL if the node has no type that is known.
static const NodeType *read_type(BrainReader *reader, json_t *object, const Place *place) {
    if (!json_is_object(object)) {
        reader_refuse_type(reader->faults, object, place, "a node, such as {\"do\": \"idle\"}");
        return NULL;
    }
    json_t *word = json_object_get(object, "do");
    if (reader_is_left_out(word)) {
        for (void *entry = json_object_iter(object); entry; entry = json_object_iter_next(object, entry)) {
            const char *key = json_object_iter_key(entry);
            if (!any_node_has(key))
                faults_add_unknown(reader->faults, AT_KEY(place, key), "unknown_field", "field", key, "do");
        }
        REFUSE(reader->faults, AT_KEY(place, "do"), "required", "\"do\" is required");
        return NULL;
    }
    int index = 0;
    Field field = WORD_FIELD("do", 0, reader->type_names, UNSUPPORTED_NODE_TYPES, 0);
    return read_value(reader->faults, word, AT_KEY(place, "do"), &field, &index) ? &NODE_TYPES[index] : NULL;
}

static bool is_within_limits(BrainReader *reader, const Place *place, int depth) {
    if (!reader->past_limit && (reader->nodes.count == MAX_NODES || depth > MAX_NODE_DEPTH)) {
        reader->past_limit = true;
        REFUSE(reader->faults, place, "limit", "a brain may %s",
               depth > MAX_NODE_DEPTH ? "be at most 32 nodes deep" : "have at most 1,024 nodes");
    }
    return !reader->past_limit;
}

static void name_node(BrainReader *reader, const NodeForm *form, Node *node) {
    Work *work = reader->faults->work;
    if (node->parent != NONE) {
        node->state = reader->nodes.items[node->parent].state;
        node->animation = reader->nodes.items[node->parent].animation;
    }
    if (form->name)
        node->state =
            work_copy_text(work, reader->arena,
                           node->state ? work_format(work, "%s/%s", node->state, form->name) : form->name);
    if (form->animation)
        node->animation = work_copy_text(work, reader->arena, form->animation);
}

static void read_node(BrainReader *reader, json_t *object, const Place *place, int parent, int depth) {
    const NodeType *type = is_within_limits(reader, place, depth) ? read_type(reader, object, place) : NULL;
    if (!type)
        return;
    Field fields[MAX_NODE_FIELDS];
    list_fields(type, fields);
    NodeForm form = {0};
    read_object(reader->faults, object, place, fields, &form);
    if (form.hold && (parent == NONE || !(reader->nodes.items[parent].type->traits & CHILDREN_MAY_HOLD)))
        REFUSE(reader->faults, AT_KEY(place, "hold"), "misplaced",
               "\"hold\" works only on a child of \"rules\"");

    Node node = {.type = type, .parent = parent, .hold = form.hold, .takes_no_time = true};
    name_node(reader, &form, &node);
    if (form.when)
        node.when = read_condition(reader, form.when, AT_KEY(place, "when"));
    for (int i = 0; i < MAX_PARAMETERS; i++)
        if (form.arguments[i])
            node.arguments[i] = read_argument(reader, &type->parameters[i], form.arguments[i],
                                              AT_KEY(place, type->parameters[i].name));
    int index = reader->nodes.count;
    PUSH(reader->faults->work, &reader->nodes, node);
    for (int above = index; type->role == ROLE_ACTION && above != NONE;
         above = reader->nodes.items[above].parent)
        reader->nodes.items[above].takes_no_time = false;

    for (size_t i = 0; i < json_array_size(form.children); i++)
        read_node(reader, json_array_get(form.children, i), AT_INDEX(AT_KEY(place, "children"), i), index,
                  depth + 1);
    reader->nodes.items[index].end = reader->nodes.count;
}

void brain_read(Faults *faults, Arena *arena, json_t *root, Scope *scope, Monster *monster) {
    int type_count = 0;
    while (NODE_TYPES[type_count].name)
        type_count++;
    BrainReader reader = {.faults = faults,
                          .arena = arena,
                          .scope = scope,
                          .type_names = NEW(faults->work, const char *, type_count + 1)};
    for (int i = 0; i < type_count; i++)
        reader.type_names[i] = NODE_TYPES[i].name;
    read_node(&reader, root, AT_KEY(NULL, "brain"), NONE, 1);
    monster->nodes =
        work_copy_to(faults->work, arena, reader.nodes.items, (size_t)reader.nodes.count * sizeof(Node));
    monster->node_count = reader.nodes.count;
    monster->uses_chance = scope->chances > 0;
}
