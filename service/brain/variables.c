#include "service/brain/variables.h"

#include "service/base/hash.h"

#include <stdlib.h>

// One of several values that may be for the same variable. The value with the lowest rank wins.
typedef struct {
    uint64_t key;
    const char *name; // a shared variable goes by name, and has no key
    double value;
    int rank;
} Assignment;

typedef LIST(Assignment) Assignments;

struct Globals {
    Assignments posted;
};

static int compare_variables(const void *left, const void *right) {
    const Assignment *a = left, *b = right;
    return a->key != b->key ? compare_keys(a, b) : compare_texts(a->name, b->name);
}

static int compare_assignments(const void *left, const void *right) {
    int order = compare_variables(left, right);
    return order ? order : ((const Assignment *)left)->rank - ((const Assignment *)right)->rank;
}

// Sorts the assignments, and keeps only the winner for each variable.
static void keep_winners(Assignments *assignments) {
    if (assignments->count < 2)
        return;
    qsort(assignments->items, (size_t)assignments->count, sizeof(Assignment), compare_assignments);
    int kept = 1;
    for (int i = 1; i < assignments->count; i++)
        if (compare_variables(&assignments->items[kept - 1], &assignments->items[i]) != 0)
            assignments->items[kept++] = assignments->items[i];
    assignments->count = kept;
}

static const Assignment *find(const Assignments *assignments, const char *name) {
    return assignments->count == 0
               ? NULL
               : bsearch(&(Assignment){.name = name}, assignments->items, (size_t)assignments->count,
                         sizeof(Assignment), compare_variables);
}

// The digest skips zeros, since a variable that is 0 is the same as no variable.
static uint64_t digest_of_own(const KeyedValues *own) {
    uint64_t digest = 0;
    for (int i = 0; i < own->count; i++)
        if (own->items[i].value != 0)
            digest += hash_numbers(&own->items[i].value, 1, own->items[i].key);
    return digest;
}

bool variables_take_posted(Agent *agent) {
    Work *work = agent->world->work;
    const PostedAgent *posted = agent->posted;
    KeyedValues *own = &agent->memory.variables;
    if (posted->body.variable_count == 0)
        return false;
    uint64_t before = digest_of_own(own);
    Assignments assignments = {0};
    for (int i = 0; i < own->count; i++)
        PUSH(work, &assignments, (Assignment){own->items[i].key, NULL, own->items[i].value, 1});
    for (int i = 0; i < posted->body.variable_count; i++)
        PUSH(work, &assignments,
             (Assignment){hash_wide_key(posted->body.variables[i].name), NULL,
                          posted->body.variables[i].value, -i});
    keep_winners(&assignments);
    own->count = 0;
    for (int i = 0; i < assignments.count; i++)
        PUSH(work, own, (KeyedValue){assignments.items[i].key, .value = assignments.items[i].value});
    return digest_of_own(own) != before;
}

void variables_index(World *world) {
    if (world->globals)
        return;
    world->globals = NEW(world->work, Globals, 1);
    const Variable *posted = world->snapshot->variables;
    for (int i = 0; i < world->snapshot->variable_count; i++)
        PUSH(world->work, &world->globals->posted, (Assignment){0, posted[i].name, posted[i].value, -i});
    keep_winners(&world->globals->posted);
}

static const Assignments *posted_globals(World *world) {
    variables_index(world);
    return &world->globals->posted;
}

static const char *global_name(const Term *variable) {
    return variable->name + strlen(GLOBAL_PREFIX);
}

static KeyedValues *list_for(Agent *agent, const Term *variable) {
    return variable->op == OP_GLOBAL ? &agent->brain.globals_set : &agent->memory.variables;
}

// Returns the index where the variable is, or would go.
static int index_in(const KeyedValues *list, uint64_t key) {
    int low = 0, high = list->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (list->items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

double variables_get(Agent *agent, const Term *variable) {
    const KeyedValues *own = list_for(agent, variable);
    int index = index_in(own, variable->key);
    if (index < own->count && own->items[index].key == variable->key)
        return own->items[index].value;
    const Assignment *posted =
        variable->op == OP_GLOBAL ? find(posted_globals(agent->world), global_name(variable)) : NULL;
    return posted ? posted->value : 0;
}

void variables_set(Agent *agent, const Term *variable, double value) {
    KeyedValues *own = list_for(agent, variable);
    int index = index_in(own, variable->key);
    if (index == own->count || own->items[index].key != variable->key) {
        PUSH(agent->world->work, own, (KeyedValue){0});
        work_spend(agent->world->work, own->count / 16);
        memmove(&own->items[index + 1], &own->items[index],
                (size_t)(own->count - 1 - index) * sizeof(KeyedValue));
    }
    own->items[index] =
        (KeyedValue){variable->key, value, variable->op == OP_GLOBAL ? global_name(variable) : NULL};
}

static uint64_t bit_of_global(int index) {
    return (uint64_t)1 << index % 64;
}

// The digest goes in `memory`, so it must be the same on every machine.
static uint32_t digest_of_globals(Agent *agent) {
    const Monster *monster = agent->monster;
    work_spend(agent->world->work, 4 * monster->global_count);
    uint64_t digest = 0;
    for (int i = 0; i < monster->global_count; i++) {
        double value = variables_get(agent, &monster->globals[i]);
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        if (value != 0 && !(agent->memory.globals.written & bit_of_global(i)))
            digest += hash_number(monster->globals[i].key, bits);
    }
    return (uint32_t)digest;
}

bool variables_globals_changed(Agent *agent) {
    return agent->monster->global_count > 0 && digest_of_globals(agent) != agent->memory.globals.digest;
}

void variables_note_globals(Agent *agent) {
    const Monster *monster = agent->monster;
    const KeyedValues *set = &agent->brain.globals_set;
    GlobalsMemory *globals = &agent->memory.globals;
    *globals = (GlobalsMemory){0};
    if (monster->think_interval == 0 || monster->global_count == 0)
        return;
    for (int i = 0; i < monster->global_count; i++) {
        int index = index_in(set, monster->globals[i].key);
        if (index < set->count && set->items[index].key == monster->globals[i].key)
            globals->written |= bit_of_global(i);
    }
    globals->digest = digest_of_globals(agent);
}

void variables_queue_writes(const Agent *agent) {
    World *world = agent->world;
    for (int i = 0; i < agent->brain.globals_set.count; i++) {
        KeyedValue set = agent->brain.globals_set.items[i];
        PUSH(world->work, &world->batch.writes,
             (VariableWrite){{set.name, variables_finite(set.value)}, agent->self});
    }
}

void variables_report(World *world) {
    Assignments writes = {0};
    for (int i = 0; i < world->batch.writes.count; i++) {
        VariableWrite write = world->batch.writes.items[i];
        PUSH(world->work, &writes,
             (Assignment){0, write.variable.name, write.variable.value,
                          (int)(write.author - world->entities)});
    }
    keep_winners(&writes);
    for (int i = 0; i < world->snapshot->variable_count; i++) {
        Variable posted = world->snapshot->variables[i];
        const Assignment *write = find(&writes, posted.name);
        PUSH(world->work, &world->reply->variables,
             (Variable){posted.name, write ? write->value : posted.value});
    }
    for (int i = 0; i < writes.count; i++)
        if (!find(posted_globals(world), writes.items[i].name))
            PUSH(world->work, &world->reply->variables,
                 (Variable){writes.items[i].name, writes.items[i].value});
}
