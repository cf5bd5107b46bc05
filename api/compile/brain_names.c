// Resolves the names in a brain: `interrupts`, transitions, and the stable node keys that keep an agent's
// `memory` valid across edits.
#include "api/compile/brain_reader.h"
#include "service/base/hash.h"
#include "service/base/spelling.h"

#include <stdlib.h>

// A key is stored in `memory` as a varint of at most three bytes.
enum { MAX_NODE_KEY = (1 << 21) - 1 };

typedef struct {
    const char *name, *to;
    json_t *when;
} TransitionForm;

static const Field TRANSITION_FIELDS[] = {
    NAME_FIELD("name", offsetof(TransitionForm, name), 0),
    FIELD("when", FIELD_ANY, offsetof(TransitionForm, when), 0),
    NAME_FIELD("to", offsetof(TransitionForm, to), REQUIRED),
    {0},
};

// Returns the first child with that name, starting at the child `from`, or NONE.
static int child_named(BrainReader *reader, int parent, int from, const char *name) {
    const Node *nodes = reader->nodes.items;
    for (int child = from; child < nodes[parent].end;
         child = nodes[child].end, work_spend(reader->faults->work, 1))
        if (compare_texts(reader->forms.items[child].name, name) == 0 && *name)
            return child;
    return NONE;
}

// Returns the first child with that name. If there is none, adds a fault and returns NONE.
static int require_child(BrainReader *reader, int parent, const char *name, const JsonPath *path,
                         const char *what) {
    int found = child_named(reader, parent, parent + 1, name);
    if (found != NONE)
        return found;
    const Node *nodes = reader->nodes.items;
    Spelling spelling = spelling_of(name, strlen(name));
    for (int child = parent + 1; reader->faults->count < MAX_FAULTS && child < nodes[parent].end;
         child = nodes[child].end)
        if (reader->forms.items[child].name)
            spelling_offer(&spelling, reader->forms.items[child].name);
    faults_add_unknown(reader->faults, path, "unknown_name", what, name, spelling.nearest);
    return NONE;
}

static const bool *read_interrupts(BrainReader *reader, int parent, json_t *list, const JsonPath *path) {
    const Node *nodes = reader->nodes.items;
    const char **names = read_ids(reader->faults, list, path);
    bool *listed = NEW_IN(reader->faults->work, reader->arena, bool, nodes[parent].end - parent);
    for (size_t i = 0; i < json_array_size(list); i++) {
        int child = names[i] ? require_child(reader, parent, names[i], AT_INDEX(path, i), "rule") : NONE;
        for (; child != NONE; child = child_named(reader, parent, nodes[child].end, names[i]))
            listed[child - parent] = true;
    }
    return listed;
}

static Transitions read_transitions(BrainReader *reader, int state_machine, json_t *list,
                                    const JsonPath *all) {
    Faults *faults = reader->faults;
    int count = (int)json_array_size(list);
    const TransitionForm *forms = read_list(faults, list, all, TRANSITION_FIELDS, sizeof *forms);
    Transition *items = NEW_IN(faults->work, reader->arena, Transition, count);
    json_t *names = json_object();
    reader->scope->in_transition = true;
    for (int i = 0; i < count; i++) {
        const JsonPath *path = AT_INDEX(all, i);
        reader_check_unique(faults, names, forms[i].name, AT_KEY(path, "name"), "transition");
        // A trace shows the condition of every tested transition, so an omitted condition is compiled as
        // `true`.
        items[i].when = expression_read_condition(reader->values, forms[i].when ? forms[i].when : json_true(),
                                                  AT_KEY(path, "when"));
        if (!forms[i].to)
            continue;
        items[i].to = require_child(reader, state_machine, forms[i].to, AT_KEY(path, "to"), "state");
        items[i].label =
            work_copy_text(faults->work, reader->arena,
                           work_format(faults->work, "%s%sto %s", forms[i].name ? forms[i].name : "",
                                       forms[i].name ? ", " : "", forms[i].to));
    }
    reader->scope->in_transition = false;
    return (Transitions){items, count};
}

void brain_link_children(BrainReader *reader, int node, const JsonPath *path) {
    Node *nodes = reader->nodes.items;
    const NodeForm *forms = reader->forms.items;
    json_t *states = json_object();
    if (forms[node].any_state)
        nodes[node].any_state =
            read_transitions(reader, node, forms[node].any_state, AT_KEY(path, "any_state"));
    for (int child = node + 1, index = 0; child < nodes[node].end; child = nodes[child].end, index++) {
        const JsonPath *own = AT_INDEX(AT_KEY(path, "children"), index);
        if (forms[child].interrupts)
            nodes[child].interrupts =
                read_interrupts(reader, node, forms[child].interrupts, AT_KEY(own, "interrupts"));
        // UNKNOWN_TYPE, whose name is empty, may not be a state machine, so its children may share names.
        if (node_is_state(nodes, child) && *nodes[node].type->name)
            reader_check_unique(reader->faults, states, forms[child].name, AT_KEY(own, "name"), "state");
        if (forms[child].transitions)
            nodes[child].transitions =
                read_transitions(reader, node, forms[child].transitions, AT_KEY(own, "transitions"));
    }
}

static bool needs_key(const Node *nodes, int node) {
    return nodes[node].cooldown.count > 0 || (nodes[node].type->traits & CHILDREN_ARE_STATES) ||
           node_is_state(nodes, node);
}

static bool shares_name(const BrainReader *reader, int node) {
    const Node *nodes = reader->nodes.items;
    for (int other = 0; other < reader->nodes.count; other++)
        if (other != node && needs_key(nodes, other) && !node_is_state(nodes, other) &&
            compare_texts(reader->forms.items[other].name, reader->forms.items[node].name) == 0)
            return true;
    return false;
}

// A state is identified by its name and its state machine. Any other node is identified by its name if that
// is unique, so that an edit may move it; otherwise by its ancestors' names and its type.
static uint64_t hash_of_identity(const BrainReader *reader, int index) {
    const Node *nodes = reader->nodes.items, *node = &nodes[index];
    const char *name = reader->forms.items[index].name;
    if (name && node_is_state(nodes, index))
        return hash_bytes(name, strlen(name), nodes[node->parent].key);
    if (name && !shares_name(reader, index))
        return hash_bytes(name, strlen(name), 0);
    const char *path = node->state ? node->state : "";
    return hash_bytes(path, strlen(path), hash_key(node->type->name));
}

void brain_assign_keys(BrainReader *reader, Monster *monster) {
    Node *nodes = reader->nodes.items;
    NodeKey *keys = NEW_IN(reader->faults->work, reader->arena, NodeKey, reader->nodes.count);
    int count = 0;
    for (int node = 0; node < reader->nodes.count; node++) {
        if (!needs_key(nodes, node))
            continue;
        // Collisions are resolved by linear probing, in document order.
        NodeKey entry = {(uint32_t)(hash_of_identity(reader, node) % MAX_NODE_KEY), node};
        do
            entry.key = entry.key % MAX_NODE_KEY + 1;
        while (bsearch(&entry, keys, (size_t)count, sizeof entry, compare_node_keys));
        int slot = count++;
        for (; slot > 0 && keys[slot - 1].key > entry.key; slot--)
            keys[slot] = keys[slot - 1];
        keys[slot] = entry;
        nodes[node].key = entry.key;
    }
    monster->node_keys = keys;
    monster->node_key_count = count;
}
