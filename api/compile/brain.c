// Compiles a brain's tree into a flat array of nodes, depth first.
#include "api/compile/brain.h"

#include "api/compile/brain_reader.h"
#include "api/compile/skills.h"
#include "service/brain/pick_node.h"

#include <stdlib.h>
#include <string.h>

#define AT(member) offsetof(NodeForm, member)

static const Field COMMON_FIELDS[] = {
    FIELD("do", FIELD_TEXT, UNUSED, 0),
    NAME_FIELD("name", AT(name), 0),
    NAME_FIELD("animation", AT(animation), 0),
    FIELD("timeout", FIELD_ANY, AT(timeout), 0),
    FIELD("cooldown", FIELD_ANY, AT(cooldown), 0),
    FIELD("hold", FIELD_BOOL, AT(hold), 0),
    FIELD("interrupts", FIELD_LIST, AT(interrupts), 0),
    FIELD("transitions", FIELD_LIST, AT(transitions), 0),
    FIELD("weight", FIELD_ANY, AT(weight), 0),
    FIELD("claim", FIELD_OBJECT, AT(claim), 0),
};

// The six extra rows are `when`, `score`, `on`, `children`, `any_state` and the table's terminator.
enum { MAX_NODE_FIELDS = COUNT_OF(COMMON_FIELDS) + MAX_PARAMETERS + 6 };

// A placeholder type for a node whose `do` is wrong, so that the node's other fields and its children are
// still checked.
static const NodeType UNKNOWN_TYPE = {"", NODE_COMPOSITE,
                                      .traits = CHILDREN_MAY_HOLD | CHILDREN_ARE_STATES |
                                                CHILDREN_HAVE_SCORES | CHILDREN_HAVE_WEIGHTS};

static void list_fields(const NodeType *type, Field *fields) {
    memcpy(fields, COMMON_FIELDS, sizeof COMMON_FIELDS);
    fields += COUNT_OF(COMMON_FIELDS);
    *fields++ = (Field)FIELD("when", FIELD_ANY, AT(when), type->traits & NEEDS_WHEN ? REQUIRED : 0);
    // A pick has a `score` of its own.
    if (type->run != pick_node_run)
        *fields++ = (Field)FIELD("score", FIELD_ANY, AT(score), 0);
    if (type->traits & TAKES_ON)
        *fields++ = (Field)FIELD("on", FIELD_ANY, AT(on), 0);
    if (type->role == NODE_COMPOSITE)
        *fields++ = (Field)FIELD("children", FIELD_LIST, AT(children), type == &UNKNOWN_TYPE ? 0 : REQUIRED);
    if (type->traits & CHILDREN_ARE_STATES)
        *fields++ = (Field)FIELD("any_state", FIELD_LIST, AT(any_state), 0);
    for (int i = 0; i < MAX_PARAMETERS && type->parameters[i].name; i++) {
        const Parameter *parameter = &type->parameters[i];
        *fields++ =
            (Field)FIELD(parameter->name, parameter->kind == PARAMETER_VECTOR ? FIELD_PARTS : FIELD_ANY,
                         AT(arguments) + (size_t)i * sizeof(json_t *), parameter->required ? REQUIRED : 0);
    }
    *fields = (Field){0};
}

static bool has_field(const NodeType *type, const char *key) {
    Field fields[MAX_NODE_FIELDS];
    list_fields(type, fields);
    return reader_find_field(fields, key);
}

// Copies a node of unknown type without its type-specific fields, which cannot be checked.
static json_t *without_parameters(BrainReader *reader, json_t *object, const JsonPath *path) {
    json_t *rest = json_object(), *value;
    const char *key;
    json_object_foreach (object, key, value) {
        const NodeType *owner = NODE_TYPES;
        while (owner->name && !has_field(owner, key))
            owner++;
        if (!owner->name && reader_is_omitted(json_object_get(object, "do")))
            faults_add_unknown(reader->faults, AT_KEY(path, key), "unknown_field", "field", key, "do");
        else if (has_field(&UNKNOWN_TYPE, key) && strcmp(key, "do") != 0)
            json_object_set(rest, key, value);
    }
    return rest;
}

// Returns the node's type, or NULL if the value is not an object.
static const NodeType *read_form(BrainReader *reader, json_t *object, const JsonPath *path, NodeForm *form) {
    if (!json_is_object(object)) {
        reader_refuse_type(reader->faults, object, path, "a node, such as {\"do\": \"idle\"}");
        return NULL;
    }
    json_t *word = json_object_get(object, "do");
    int index = 0;
    Field field = WORD_FIELD("do", 0, reader->type_names, 0), fields[MAX_NODE_FIELDS];
    bool is_known =
        !reader_is_omitted(word) && read_value(reader->faults, word, AT_KEY(path, "do"), &field, &index);
    if (!is_known)
        object = without_parameters(reader, object, path);
    if (reader_is_omitted(word))
        REFUSE(reader->faults, AT_KEY(path, "do"), "required", "\"do\" is required");
    const NodeType *type = is_known ? &NODE_TYPES[index] : &UNKNOWN_TYPE;
    list_fields(type, fields);
    read_object(reader->faults, object, path, fields, form);
    return type;
}

static bool is_within_limits(BrainReader *reader, const JsonPath *path, int depth) {
    if (!reader->is_past_limit && (reader->nodes.count == MAX_NODES || depth > MAX_NODE_DEPTH)) {
        reader->is_past_limit = true;
        REFUSE(reader->faults, path, "limit", "a brain may %s",
               depth > MAX_NODE_DEPTH ? "be at most 32 nodes deep" : "have at most 1,024 nodes");
    }
    return !reader->is_past_limit;
}

static void name_node(BrainReader *reader, const NodeForm *form, const JsonPath *path, Node *node) {
    Work *work = reader->faults->work;
    node->pointer = work_copy_text(work, reader->arena, faults_pointer(reader->faults, path));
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

// Returns false, with a fault, if the field is given but the parent's type does not use it.
static bool parent_allows(BrainReader *reader, int parent, Trait trait, const JsonPath *field, bool given) {
    if (!given || (parent != NONE && (reader->nodes.items[parent].type->traits & trait)))
        return true;
    const NodeType *type = NODE_TYPES;
    while (!(type->traits & trait))
        type++;
    REFUSE(reader->faults, field, "misplaced", "\"%s\" works only on a child of \"%s\"", field->key,
           type->name);
    return false;
}

static void check_parent_fields(BrainReader *reader, int parent, const JsonPath *path, NodeForm *form) {
    parent_allows(reader, parent, CHILDREN_MAY_HOLD, AT_KEY(path, "hold"), form->hold);
    parent_allows(reader, parent, CHILDREN_HAVE_SCORES, AT_KEY(path, "score"), form->score);
    parent_allows(reader, parent, CHILDREN_HAVE_WEIGHTS, AT_KEY(path, "weight"), form->weight);
    if (!parent_allows(reader, parent, CHILDREN_MAY_HOLD, AT_KEY(path, "interrupts"), form->interrupts))
        form->interrupts = NULL;
    if (!parent_allows(reader, parent, CHILDREN_ARE_STATES, AT_KEY(path, "transitions"), form->transitions))
        form->transitions = NULL;
}

static Node compile_node(BrainReader *reader, const NodeType *type, const NodeForm *form,
                         const JsonPath *path, int parent) {
    Node node = {.type = type, .parent = parent, .hold = form->hold};
    name_node(reader, form, path, &node);
    node.when = expression_read_condition(reader->values, form->when, AT_KEY(path, "when"));
    node.timeout =
        expression_read_number(reader->values, form->timeout, AT_KEY(path, "timeout"), 0, MAX_SECONDS);
    node.cooldown =
        expression_read_number(reader->values, form->cooldown, AT_KEY(path, "cooldown"), 0, MAX_SECONDS);
    node.rank =
        form->score
            ? expression_read_number(reader->values, form->score, AT_KEY(path, "score"), -INFINITY, INFINITY)
            : expression_read_number(reader->values, form->weight, AT_KEY(path, "weight"), 0, MAX_SECONDS);
    node.has_on = form->on != NULL;
    if (form->on)
        node.on = brain_read_pick(reader, form->on, AT_KEY(path, "on"));
    if (form->claim)
        node.claim = brain_read_claim(reader, form->claim, AT_KEY(path, "claim"));
    brain_read_arguments(reader, form, path, &node);
    if ((type->traits & NEEDS_SKILL) && node.arguments[0].choice < reader->monster->skill_count)
        skills_link_node(reader->faults, path, node_skill(reader->monster, &node), &node);
    reader->scope->keeps |= type->keeps;
    return node;
}

// Returns false if the node was not added to the tree.
static bool read_node(BrainReader *reader, json_t *object, const JsonPath *path, int parent, int depth) {
    NodeForm form = {0};
    const NodeType *type =
        is_within_limits(reader, path, depth) ? read_form(reader, object, path, &form) : NULL;
    if (!type)
        return false;
    check_parent_fields(reader, parent, path, &form);
    Node node = compile_node(reader, type, &form, path, parent);
    int index = reader->nodes.count;
    PUSH(reader->faults->work, &reader->nodes, node);
    PUSH(reader->faults->work, &reader->forms, form);
    for (int above = index;
         (type->role == NODE_ACTION || (type->traits & MAY_RUN_EMPTY) || node.claim) && above != NONE;
         above = reader->nodes.items[above].parent)
        reader->nodes.items[above].takes_time = true;

    size_t count = json_array_size(form.children);
    if ((type->traits & HAS_ONE_CHILD) && count > 1)
        REFUSE(reader->faults, AT_KEY(path, "children"), "too_many",
               "\"%s\" takes one child, not %zu; put them in a \"sequence\"", type->name, count);
    bool all_read = true;
    for (size_t i = 0; i < count; i++)
        all_read &= read_node(reader, json_array_get(form.children, i), AT_INDEX(AT_KEY(path, "children"), i),
                              index, depth + 1);
    reader->nodes.items[index].end = reader->nodes.count;
    if (node.claim)
        brain_check_claim(reader, index, path);
    // Linking is skipped if a child was dropped, since references to that child would be reported as unknown.
    if (all_read && count > 0)
        brain_link_children(reader, index, path);
    return true;
}

static void list_variables(Work *work, Arena *arena, const Scope *scope, Monster *monster) {
    size_t count = (size_t)scope->variables.count;
    uint64_t *keys = work_copy_to(work, arena, scope->variables.items, count * sizeof *keys);
    qsort(keys, count, sizeof *keys, compare_keys);
    monster->variables = keys;
    monster->variable_count = (int)count;
    monster->globals =
        work_copy_to(work, arena, scope->globals.items, (size_t)scope->globals.count * sizeof(Term));
    monster->global_count = scope->globals.count;
}

void brain_read(const MonsterReader *values, json_t *root, Monster *monster) {
    Faults *faults = values->faults;
    Arena *arena = values->arena;
    Scope *scope = values->scope;
    int type_count = 0;
    while (NODE_TYPES[type_count].name)
        type_count++;
    BrainReader reader = {.faults = faults,
                          .arena = arena,
                          .scope = scope,
                          .values = values,
                          .monster = monster,
                          .type_names = NEW(faults->work, const char *, type_count + 1)};
    for (int i = 0; i < type_count; i++)
        reader.type_names[i] = NODE_TYPES[i].name;
    read_node(&reader, root, AT_KEY(NULL, "brain"), NONE, 1);
    brain_assign_keys(&reader, monster);
    list_variables(faults->work, arena, scope, monster);
    monster->picks = COPY_TO(faults->work, arena, scope->picks, scope->pick_count);
    monster->pick_count = scope->pick_count;
    monster->observed = COPY_TO(faults->work, arena, scope->observed.items, scope->observed.count);
    monster->observed_count = scope->observed.count;
    monster->keeps |= scope->keeps;
    monster->nodes =
        work_copy_to(faults->work, arena, reader.nodes.items, (size_t)reader.nodes.count * sizeof(Node));
    monster->node_count = reader.nodes.count;
    monster->uses_random = scope->chances > 0;
}
