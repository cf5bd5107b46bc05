// The life of a node within a think: starting, resuming, ending and being interrupted.
#include "service/brain/think.h"

#include "service/brain/claims.h"
#include "service/brain/preconditions.h"
#include "service/combat/skill.h"
#include "service/pick/picks.h"
#include "service/pick/subject.h"
#include "service/tick/explain.h"

typedef struct {
    int think;     // the last think in which the node started
    int failed_at; // Think.changes when the node failed, if it may be tried again; or NONE
} NodeVisit;

// Shared by the agents of a batch, which think one after another.
struct ThinkScratch {
    int think;
    int capacity;
    NodeVisit *marks;
    CandidateList candidates;
};

static ThinkScratch *begin_scratch(World *world, int node_count) {
    if (!world->batch.think_scratch)
        world->batch.think_scratch = NEW(world->work, ThinkScratch, 1);
    if (world->batch.think_scratch->capacity < node_count) {
        world->batch.think_scratch->capacity = 2 * node_count;
        world->batch.think_scratch->marks = NEW(world->work, NodeVisit, world->batch.think_scratch->capacity);
    }
    world->batch.think_scratch->think++;
    return world->batch.think_scratch;
}

static NodeVisit *visit_of(const Think *think, int node) {
    return &think->agent->world->batch.think_scratch->marks[node];
}

bool think_has_started(const Think *think, int node) {
    return visit_of(think, node)->think == think->agent->world->batch.think_scratch->think;
}

bool think_has_had_turn(const Think *think, int node) {
    return think_has_started(think, node) && visit_of(think, node)->failed_at == NONE;
}

bool think_is_running(const Think *think, int node) {
    const ActiveNode *active = progress_find(think->progress, node);
    return active && !active->pending;
}

int think_running_child(const Think *think, int node) {
    const ActiveNodes *running = &think->progress->running;
    int index = progress_index_of(think->progress, node + 1);
    return index < running->count && running->items[index].node < think->nodes[node].end
               ? running->items[index].node
               : NONE;
}

void think_trace(Think *think, StepType type, int node, const char *detail) {
    if (think->agent->explanation)
        explain_step(think->agent, type, &think->nodes[node], detail);
}

double think_evaluate(Think *think, StepType type, int node, const char *detail, Expression expression,
                      double left_out) {
    return think->agent->explanation && expression.count > 0
               ? explain_value(think->agent, type, &think->nodes[node], detail, expression)
               : expression_value(think->agent, expression, left_out);
}

bool think_condition_holds(Think *think, int node) {
    return think_evaluate(think, STEP_WHEN, node, NULL, think->nodes[node].when, 1) != 0;
}

// `ago` is how long before this tick the node ended, or NEVER.
static void start_cooldown(Think *think, int node, Duration ago) {
    Duration length = duration_of(expression_value(think->agent, think->nodes[node].cooldown, 0));
    if (length > 0)
        node_records_put(think->agent->world->work, &think->progress->cooldowns, node)->time =
            length - zero_if_never(ago);
}

// A node that has had no effect yet starts no cooldown.
static bool has_done_anything(const Think *think, const ActiveNode *active) {
    return !active->pending && active->changes != think->changes;
}

// When a node ends or is interrupted, its claim, its skill and its children's watches end too.
static void release_node(Think *think, int node) {
    if (think->nodes[node].claim && think_is_running(think, node))
        claims_release(think->agent, node);
    if (node == think->agent->brain.skill_node) {
        think->agent->brain.skill_node = NONE;
        skill_interrupt(think->agent);
    }
    node_records_drop(&think->progress->watches, node + 1, think->nodes[node].end);
}

// Interrupts every running node from `first` up to `end`.
static void interrupt_range(Think *think, int first, int end, const char *why) {
    const ActiveNodes *running = &think->progress->running;
    for (int index = progress_index_of(think->progress, first);
         index < running->count && running->items[index].node < end; index++) {
        const ActiveNode *active = &running->items[index];
        if (!active->pending)
            think_trace(think, STEP_CUT_SHORT, active->node, why);
        if (has_done_anything(think, active))
            start_cooldown(think, active->node, NEVER);
        release_node(think, active->node);
    }
    progress_drop(think->progress, first, end);
}

void think_interrupt(Think *think, int node, const char *why) {
    interrupt_range(think, node, think->nodes[node].end, why);
}

void think_queue(Think *think, int node) {
    progress_put(think->agent->world->work, think->progress, node)->pending = true;
}

static Status conclude(Think *think, int node, Status status, const char *why) {
    int end = think->nodes[node].end;
    interrupt_range(think, node + 1, end, "the node above it ended");
    think_trace(think, status == STATUS_SUCCESS ? STEP_SUCCEEDED : STEP_FAILED, node, why);
    if (status == STATUS_SUCCESS || has_done_anything(think, progress_find(think->progress, node)))
        start_cooldown(think, node, think->leftover);
    release_node(think, node);
    progress_drop(think->progress, node, end);
    if (status == STATUS_FAILURE && think->nodes[node].type->role == NODE_COMPOSITE &&
        think_has_started(think, node))
        visit_of(think, node)->failed_at = think->changes;
    return status;
}

static bool refuse_start(Think *think, int node, const char *why) {
    think_trace(think, STEP_CANNOT_START, node, why);
    return false;
}

static bool can_start(Think *think, int node, bool tests_condition) {
    if (think_has_had_turn(think, node) ||
        (think_has_started(think, node) && visit_of(think, node)->failed_at == think->changes))
        return refuse_start(think, node, "it has had its turn in this think");
    const NodeRecord *cooldown = node_records_find(&think->progress->cooldowns, node);
    if (cooldown && cooldown->time > 0)
        return refuse_start(think, node, "it is cooling down");
    if (tests_condition && !think_condition_holds(think, node))
        return false;
    const char *reason = unmet_precondition(think->agent, node);
    return !reason || refuse_start(think, node, reason);
}

bool think_can_start(Think *think, int node) {
    return can_start(think, node, true);
}

// A node that came ready within the last tick would have started then, or when the action before it ended.
static Duration head_start(const Think *think, int node) {
    const NodeRecord *cooldown = node_records_find(&think->progress->cooldowns, node);
    return since_later(think->leftover, cooldown ? -cooldown->time : NEVER);
}

Duration think_time_allowed(Think *think, int node) {
    Duration timeout = duration_of(expression_value(think->agent, think->nodes[node].timeout, 0));
    Duration left = timeout - zero_if_never(think->leftover);
    return timeout == 0 ? 0 : left > 0 ? left : 1;
}

// A skill that has begun keeps its subject, even if the instant sets the skill's pick.
static Status run_sparing_skill(Agent *agent, const Node *node) {
    ActionContext context = {.agent = agent, .node = node};
    int on = agent->memory.skill.on;
    if (!(node->type->traits & SETS_PICK) || !skill_has_begun(agent) || node->arguments[0].choice != on)
        return node->type->run(&context);
    Subject before = subject_of_pick(agent, on);
    Status status = node->type->run(&context);
    picks_keep_for_skill(agent, before);
    return status;
}

static Status run_instant(Think *think, int index) {
    const Node *node = &think->nodes[index];
    Status status = run_sparing_skill(think->agent, node);
    think_trace(think, status == STATUS_SUCCESS ? STEP_SUCCEEDED : STEP_FAILED, index, NULL);
    think->changes += status == STATUS_SUCCESS && !(node->type->traits & NEEDS_WHEN);
    if (status == STATUS_SUCCESS || (node->type->traits & COOLS_ON_FAILURE))
        start_cooldown(think, index, think->leftover);
    return status;
}

static Status activate(Think *think, int index) {
    Agent *agent = think->agent;
    const Node *node = &think->nodes[index];
    think_trace(think, STEP_STARTED, index, NULL);
    Duration time_left = think_time_allowed(think, index);
    *progress_put(agent->world->work, think->progress, index) = (ActiveNode){
        .node = index, .leftover = think->leftover, .time_left = time_left, .changes = think->changes};
    const Skill *skill = node_skill(agent->monster, node);
    if (skill && skill != agent->memory.skill.running)
        skill_interrupt(agent);
    if (skill)
        agent->brain.skill_node = index;
    if (node->type->role == NODE_ACTION)
        return STATUS_RUNNING;
    think->starting = index;
    Status status = node->type->think(think, index);
    return status == STATUS_RUNNING ? status : conclude(think, index, status, NULL);
}

// A node that lacks its token fails, so that another may run meanwhile. It waits instead for a token that is
// spare, since its parent may not try it again in time; and in the middle of a sequence, which would be lost.
static Status await_token(Think *think, int index, ClaimAnswer answer) {
    int parent = think->nodes[index].parent;
    bool is_in_sequence =
        parent != NONE && index != parent + 1 && (think->nodes[parent].type->traits & WAITS_FOR_TOKENS);
    think_trace(think, STEP_CANNOT_START, index,
                answer == CLAIM_REFUSED ? "its claim has no tokens"
                                        : "it has asked for a token, and holds none");
    if (answer == CLAIM_REFUSED || (answer == CLAIM_QUEUED && !is_in_sequence))
        return STATUS_FAILURE;
    think_queue(think, index);
    return STATUS_RUNNING;
}

static Status start(Think *think, int index) {
    const Node *node = &think->nodes[index];
    if (think->agent->memory.claims.tokens.count > 0)
        claims_note_try(think->agent, index);
    // A `when` that was true as the node asked for its token, such as `self.hurt`, may not be true a tick
    // later.
    if (!can_start(think, index, !node->claim || !claims_ends_wait(think->agent, index)))
        return STATUS_FAILURE;
    ClaimAnswer answer = node->claim ? claims_ask(think->agent, index) : CLAIM_HELD;
    if (answer != CLAIM_HELD)
        return await_token(think, index, answer);
    // In the first pass a higher rule may still win, so the next action is only queued.
    if (think->is_first_pass && node->takes_time &&
        (node->type->role == NODE_ACTION || (node->type->traits & CHOOSES))) {
        think_queue(think, index);
        return STATUS_RUNNING;
    }
    if (!(node->type->traits & NEEDS_WHEN))
        *visit_of(think, index) = (NodeVisit){think->agent->world->batch.think_scratch->think, NONE};
    Duration leftover = think->leftover;
    think->leftover = head_start(think, index);
    Status status = node->type->role == NODE_INSTANT ? run_instant(think, index) : activate(think, index);
    think->leftover = leftover;
    return status;
}

static Status resume(Think *think, int index) {
    const Node *node = &think->nodes[index];
    if (node->claim && claims_is_unmet(think->agent, node))
        return conclude(think, index, STATUS_FAILURE, "it no longer holds its token");
    if (node->type->role == NODE_COMPOSITE) {
        think->starting = NONE;
        Status status = node->type->think(think, index);
        return status == STATUS_RUNNING ? status : conclude(think, index, status, NULL);
    }
    // An instant node may have broken the action's precondition.
    const char *reason = unmet_precondition(think->agent, index);
    if (reason)
        return conclude(think, index, STATUS_FAILURE, reason);
    think_trace(think, STEP_CONTINUES, index, NULL);
    return STATUS_RUNNING;
}

Status think_node(Think *think, int node) {
    work_spend(think->agent->world->work, 4);
    const ActiveNode *active = progress_find(think->progress, node);
    if (active && !active->pending)
        return resume(think, node);
    if (active)
        progress_drop(think->progress, node, node + 1);
    Status status = start(think, node);
    int parent = think->nodes[node].parent;
    if (status == STATUS_RUNNING && parent != NONE && !(think->nodes[parent].type->traits & RUNS_ALL)) {
        interrupt_range(think, parent + 1, node, "another node won");
        interrupt_range(think, think->nodes[node].end, think->nodes[parent].end, "another node won");
    }
    return status;
}

static Status propagate_from_children(Think *think, int node) {
    const NodeType *type = think->nodes[node].type;
    if (type->propagate)
        return type->propagate(think, node);
    int child = think_running_child(think, node);
    Status status = child == NONE ? STATUS_RUNNING : think_propagate(think, child);
    return status != STATUS_RUNNING && type->child_ended ? type->child_ended(think, child, status) : status;
}

Status think_propagate(Think *think, int node) {
    work_spend(think->agent->world->work, 4);
    ActiveNode active = *progress_find(think->progress, node);
    bool is_action = think->nodes[node].type->role == NODE_ACTION;
    if (is_action && active.status != STATUS_RUNNING) {
        think->leftover = active.leftover;
        return conclude(think, node, active.status, NULL);
    }
    const char *reason = is_action ? unmet_precondition(think->agent, node) : NULL;
    Status status = reason      ? STATUS_FAILURE
                    : is_action ? STATUS_RUNNING
                                : propagate_from_children(think, node);
    if (status != STATUS_RUNNING)
        return conclude(think, node, status, reason);
    if (active.time_left >= 0)
        return STATUS_RUNNING;
    think->leftover = -active.time_left - 1;
    int child = think_running_child(think, node);
    if (child != NONE)
        think->last_stop = (NodeRecord){node, child, .result = STATUS_FAILURE};
    return conclude(think, node, STATUS_FAILURE, "its timeout ran out");
}

Think think_begin(Agent *agent) {
    return (Think){agent,
                   agent->monster->nodes,
                   &agent->memory.brain,
                   &begin_scratch(agent->world, agent->monster->node_count)->candidates,
                   .leftover = NEVER,
                   .last_stop.node = NONE,
                   .resume_at = NONE};
}
