// Compiles what a brain says about picks: the names that it makes, each node's `on`, and claims.
#include "api/compile/brain_picks.h"

#include "api/compile/brain_reader.h"
#include "service/base/hash.h"
#include "service/brain/names.h"
#include "service/brain/pick_node.h"
#include "service/brain/scope.h"

// A key is stored in `memory` as a varint of at most two bytes for a pick, and three for a claim.
enum { MAX_PICK_KEY = (1 << 14) - 1, MAX_CLAIM_KEY = (1 << 21) - 1 };

typedef struct {
    const char *name;
    json_t *max, *on;
} ClaimForm;

static const Field CLAIM_FIELDS[] = {
    NAME_FIELD("name", offsetof(ClaimForm, name), REQUIRED),
    FIELD("max", FIELD_ANY, offsetof(ClaimForm, max), 0),
    FIELD("on", FIELD_ANY, offsetof(ClaimForm, on), 0),
    {0},
};

static void add_pick(const MonsterReader *reader, const char *name) {
    Scope *scope = reader->scope;
    uint32_t key = hash_key(name) % MAX_PICK_KEY;
    // Collisions are resolved by linear probing, in document order.
    for (int i = 0; i < scope->pick_count; i++) {
        if (scope->picks[i].key == key) {
            key = (key + 1) % MAX_PICK_KEY;
            i = -1;
        }
    }
    scope->picks[scope->pick_count++] =
        (PickName){work_copy_text(reader->faults->work, reader->arena, name), key};
}

static void list_picks_under(const MonsterReader *reader, json_t *node, int depth) {
    Scope *scope = reader->scope;
    const char *name = json_string_value(json_object_get(node, "as"));
    if (name && scope->pick_count < MAX_OWN_PICKS && names_allow_pick(name) &&
        scope_find_pick(scope, name, strlen(name)) == NONE)
        add_pick(reader, name);
    int pick = name ? scope_find_pick(scope, name, strlen(name)) : NONE;
    if (pick >= FIRST_OWN_PICK)
        scope->makers[pick - FIRST_OWN_PICK]++;
    json_t *children = json_object_get(node, "children");
    for (size_t i = 0; depth < MAX_NODE_DEPTH && i < json_array_size(children); i++)
        list_picks_under(reader, json_array_get(children, i), depth + 1);
}

void brain_list_picks(const MonsterReader *reader, json_t *root) {
    list_picks_under(reader, root, 1);
}

// Returns NULL after a fault.
static const char *read_name(BrainReader *reader, json_t *value, const JsonPath *path) {
    const char *name = NULL;
    read_value(reader->faults, value, path, &(Field)NAME_FIELD("pick", 0, 0), &name);
    return name;
}

int brain_read_pick(BrainReader *reader, json_t *value, const JsonPath *path) {
    const char *name = read_name(reader, value, path);
    int pick = name ? scope_find_pick(reader->scope, name, strlen(name)) : NONE;
    if (name && pick == NONE)
        REFUSE(reader->faults, path, "unknown_pick", "unknown pick %s; %s",
               faults_quote(reader->faults, name),
               scope_advise_on_pick(reader->faults->work, reader->scope, name, strlen(name)));
    if (pick == PICK_IT)
        REFUSE(reader->faults, path, "misplaced",
               "\"it\" is a pick's candidate, so it works only in the \"where\" and \"score\" of a \"pick\"; "
               "here, use the name in that pick's \"as\"");
    if (pick == NONE || pick == PICK_IT)
        return PICK_TARGET;
    scope_use_pick(reader->scope, pick);
    return pick;
}

int brain_read_forgotten_pick(BrainReader *reader, json_t *value, const JsonPath *path) {
    int pick = brain_read_pick(reader, value, path);
    if (pick == PICK_SELF || pick == PICK_HOME || pick == PICK_LEASH)
        REFUSE(reader->faults, path, "bad_name",
               "\"%s\" cannot be forgotten; only \"target\", \"clue\" and the brain's own picks can",
               scope_pick_name(reader->scope, pick));
    return pick;
}

int brain_read_new_pick(BrainReader *reader, json_t *value, const JsonPath *path) {
    const char *name = read_name(reader, value, path);
    int pick = name ? scope_find_pick(reader->scope, name, strlen(name)) : NONE;
    if (!name || pick == PICK_TARGET || pick >= FIRST_OWN_PICK)
        return pick == NONE ? FIRST_OWN_PICK : pick;
    if (names_allow_pick(name))
        REFUSE(reader->faults, path, "limit",
               "a brain may make at most %d picks, and %s is one more; use a name again", MAX_OWN_PICKS,
               faults_quote(reader->faults, name));
    else
        REFUSE(reader->faults, path, "bad_name",
               "%s cannot name a pick: use \"target\", or A-Z, a-z, 0-9 and _, with no digit first and no "
               "word of the language, such as \"enemy\", \"ally\" or \"home\"",
               faults_quote(reader->faults, name));
    return FIRST_OWN_PICK;
}

Expression brain_read_about_candidate(BrainReader *reader, const Node *node, json_t *value,
                                      const JsonPath *path, ParameterKind kind) {
    reader->scope->in_pick = true;
    reader->scope->among = node->arguments[PICK_AMONG].choice;
    Expression expression = kind == PARAMETER_FILTER
                                ? expression_read_condition(reader->values, value, path)
                                : expression_read_number(reader->values, value, path, -INFINITY, INFINITY);
    reader->scope->in_pick = false;
    return expression;
}

void brain_finish_pick(BrainReader *reader, const NodeForm *form, const JsonPath *path, Node *node) {
    Argument *arguments = node->arguments;
    Among among = arguments[PICK_AMONG].choice;
    bool is_exclusive = arguments[PICK_EXCLUSIVE].choice,
         sets_target = form->arguments[PICK_AS] && arguments[PICK_AS].choice == PICK_TARGET;
    if (!form->arguments[PICK_AROUND])
        arguments[PICK_AROUND].choice = PICK_SELF;
    if (!form->arguments[PICK_SCORE])
        arguments[PICK_SCORE].amount =
            brain_read_about_candidate(reader, node, json_string("-it.distance"), path, PARAMETER_SCORE);
    reader->scope->keeps |=
        (is_exclusive ? READS_OTHERS : 0) | (among == AMONG_ENEMIES ? KEEPS_THREAT | KEEPS_ATTACKERS
                                             : among == AMONG_DEAD  ? SEES_DEAD
                                                                    : 0);
    if (sets_target && among >= AMONG_OBJECTS)
        REFUSE(reader->faults, AT_KEY(path, "as"), "conflict",
               "a target is a body; give a pick among objects or places a name of its own, and use that in "
               "an action's \"on\"");
    else if (sets_target && is_exclusive)
        REFUSE(reader->faults, AT_KEY(path, "exclusive"), "conflict",
               "the target cannot be exclusive; give the pick a name of its own, or limit attackers with a "
               "\"claim\"");
}

void brain_check_claim(BrainReader *reader, int node, const JsonPath *path) {
    const Node *nodes = reader->nodes.items;
    int pick = nodes[node].claim->on, made_inside = 0;
    for (int i = node; pick >= FIRST_OWN_PICK && i < nodes[node].end; i++)
        made_inside += nodes[i].type->run == pick_node_run && nodes[i].arguments[PICK_AS].choice == pick;
    if (made_inside > 0 && made_inside == reader->scope->makers[pick - FIRST_OWN_PICK])
        REFUSE(reader->faults, AT_KEY(AT_KEY(path, "claim"), "on"), "conflict",
               "only this node picks \"%s\", and it cannot start until it has a token for that; pick it "
               "before this node",
               scope_pick_name(reader->scope, pick));
}

static uint32_t key_of_claim(BrainReader *reader, const char *name, const JsonPath *path) {
    for (int i = 0; i < reader->claim_count; i++)
        if (strcmp(reader->claim_names[i], name) == 0)
            return hash_key(name) % MAX_CLAIM_KEY;
    if (reader->claim_count == MAX_CLAIMS)
        REFUSE(reader->faults, path, "limit", "a brain's claims may have at most %d different names",
               MAX_CLAIMS);
    else
        reader->claim_names[reader->claim_count++] = name;
    return hash_key(name) % MAX_CLAIM_KEY;
}

const Claim *brain_read_claim(BrainReader *reader, json_t *object, const JsonPath *path) {
    Work *work = reader->faults->work;
    ClaimForm form = {0};
    read_object(reader->faults, object, path, CLAIM_FIELDS, &form);
    Claim claim = {.max =
                       expression_read_number(reader->values, form.max, AT_KEY(path, "max"), 0, MAX_SECONDS),
                   .on = form.on ? brain_read_pick(reader, form.on, AT_KEY(path, "on")) : PICK_TARGET,
                   .has_on = form.on != NULL};
    if (!form.name)
        return NULL;
    claim.name = work_copy_text(work, reader->arena, form.name);
    claim.key = key_of_claim(reader, claim.name, AT_KEY(path, "name"));
    reader->scope->keeps |= READS_OTHERS;
    return COPY_TO(work, reader->arena, &claim, 1);
}
