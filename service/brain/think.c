#include "service/brain/think.h"

#include "service/combat/skill.h"

typedef struct {
    int think;     // the last one in which the node started
    int failed_at; // the count of changes when it failed in that think, if it may be tried again; or NONE
} Mark;

// Shared by a tick's agents, which think one after another.
struct NodeMarks {
    int think;
    int capacity;
    Mark *marks;
};

static void begin_marks(World *world, int node_count) {
    if (!world->marks)
        world->marks = NEW(world->work, NodeMarks, 1);
    if (world->marks->capacity < node_count) {
        world->marks->capacity = 2 * node_count;
        world->marks->marks = NEW(world->work, Mark, world->marks->capacity);
    }
    world->marks->think++;
}

static bool is_within(const Think *think, int node) {
    int current = think->agent->mind.brain.node;
    return current >= node && current < think->nodes[node].end;
}

static bool is_running(const Think *think, int node) {
    return is_within(think, node) && !(think->pending && think->agent->mind.brain.node == node);
}

int think_running_child(const Think *think, int node) {
    if (!is_running(think, node))
        return NONE;
    int child = think->agent->mind.brain.node;
    while (think->nodes[child].parent != node)
        child = think->nodes[child].parent;
    return child;
}

static void set_current(Think *think, int node, bool pending) {
    BrainMind *brain = &think->agent->mind.brain;
    brain->node = node;
    brain->status = STATUS_RUNNING;
    brain->clock = 0;
    think->pending = pending;
}

bool think_condition_holds(Think *think, int node) {
    return expression_value(think->agent, think->nodes[node].when, 1) != 0;
}

static bool has_what_it_needs(const Agent *agent, const Node *node) {
    const Skill *skill = node_skill(agent->monster, node);
    return (!(node->type->traits & NEEDS_TARGET) || agent->mind.target.id) &&
           (!(node->type->traits & NEEDS_PATH) || agent->path) && (!skill || skill_can_run(agent, skill));
}

// A node starts once in a think. Only a composite that failed gets another try, and only after a change,
// so the work of a think is bounded by nodes times instants.
static Status start(Think *think, int index) {
    const Node *node = &think->nodes[index];
    // A rule may yet cut in, and then the next action must not have begun.
    if (think->cleaning_up && !node->takes_no_time && !node->type->child_ended) {
        set_current(think, index, true);
        return STATUS_RUNNING;
    }
    NodeMarks *marks = think->agent->world->marks;
    Mark *mark = &marks->marks[index];
    bool spent =
        mark->think == marks->think && (mark->failed_at == NONE || mark->failed_at == think->changes);
    if (spent || !think_condition_holds(think, index) || !has_what_it_needs(think->agent, node))
        return STATUS_FAILURE;
    if (node->type->traits & NEEDS_WHEN)
        return node->type->run(think->agent, node);
    *mark = (Mark){marks->think, NONE};
    if (node->type->role == ROLE_ACTION) {
        set_current(think, index, false);
        return STATUS_RUNNING;
    }
    if (node->type->role == ROLE_INSTANT) {
        Status status = node->type->run(think->agent, node);
        think->changes += status == STATUS_SUCCESS;
        return status;
    }
    Status status = node->type->think(think, index);
    if (status == STATUS_FAILURE)
        mark->failed_at = think->changes;
    return status;
}

static Status resume(Think *think, int index) {
    const Node *node = &think->nodes[index];
    if (node->type->role == ROLE_COMPOSITE)
        return node->type->think(think, index);
    return has_what_it_needs(think->agent, node) ? STATUS_RUNNING : STATUS_FAILURE;
}

Status think_node(Think *think, int node) {
    work_spend(think->agent->world->work, 1);
    bool was_within = is_within(think, node);
    Status status;
    if (is_running(think, node)) {
        status = resume(think, node);
    } else {
        if (was_within)
            set_current(think, NONE, false);
        status = start(think, node);
    }
    if (was_within && status != STATUS_RUNNING)
        set_current(think, NONE, false);
    return status;
}

static void pass_result_up(Think *think) {
    int child = think->agent->mind.brain.node;
    Status status = think->agent->mind.brain.status;
    set_current(think, NONE, false);
    think->cleaning_up = true;
    for (; status != STATUS_RUNNING && think->nodes[child].parent != NONE;
         child = think->nodes[child].parent) {
        const NodeType *parent = think->nodes[think->nodes[child].parent].type;
        if (parent->child_ended)
            status = parent->child_ended(think, child, status);
    }
    think->cleaning_up = false;
}

const Node *brain_running_action(const Agent *agent) {
    const BrainMind *brain = &agent->mind.brain;
    return brain->node != NONE && brain->status == STATUS_RUNNING ? &agent->monster->nodes[brain->node]
                                                                  : NULL;
}

bool brain_ignores_enemies(const Agent *agent) {
    const Node *action = brain_running_action(agent);
    return action && (action->type->traits & IGNORES_ENEMIES);
}

void brain_take_over_skill(Agent *agent) {
    const Monster *monster = agent->monster;
    Mind *mind = &agent->mind;
    for (int i = 0; mind->skill.running && mind->brain.node == NONE && i < monster->node_count; i++)
        if (node_skill(monster, &monster->nodes[i]) == mind->skill.running)
            mind->brain.node = i;
}

void brain_think(Agent *agent) {
    const Monster *monster = agent->monster;
    BrainMind *brain = &agent->mind.brain;
    if (brain->monster == 0)
        skills_begin(agent);
    if (brain->node != NONE && brain->status == STATUS_RUNNING &&
        !has_what_it_needs(agent, &monster->nodes[brain->node]))
        brain->status = STATUS_FAILURE;
    bool ended = brain->node != NONE && brain->status != STATUS_RUNNING;
    if (brain->monster == monster->key && !ended && brain->think_in > 0)
        return;

    Think think = {.agent = agent, .nodes = monster->nodes};
    begin_marks(agent->world, monster->node_count);
    brain->monster = monster->key;
    // A think that fell due partway through the last tick keeps the beat, so `dt` does not slow it.
    brain->think_in = monster->think_interval + (ended || brain->think_in > 0 ? 0 : brain->think_in);
    agent->mind.draws += monster->uses_chance;
    if (ended) {
        agent->spare = brain->spare;
        pass_result_up(&think);
    }
    bool resumed = is_running(&think, 0);
    if (think_node(&think, 0) != STATUS_RUNNING && resumed)
        think_node(&think, 0);
}

void brain_act(Agent *agent) {
    Mind *mind = &agent->mind;
    const Node *action = brain_running_action(agent);
    if (mind->skill.running && (!action || node_skill(agent->monster, action) != mind->skill.running))
        skill_cut_short(agent);
    if (!action || !(action->type->traits & NEEDS_PATH))
        mind->patrol.wait = 0;
    mind->brain.spare = NEVER;
    if (action)
        mind->brain.status = action->type->run(agent, action);
    skills_cool_down(agent);
    mind->brain.think_in = mind->brain.think_in > 0 ? mind->brain.think_in - agent->world->dt : 0;
}
