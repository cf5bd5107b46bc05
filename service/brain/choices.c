// The composites that choose one child: `rules` by priority, `utility` by score, and `random` by weight.
#include "service/brain/composites.h"
#include "service/brain/return_home.h"
#include "service/combat/skill.h"

#include <stdlib.h>

static bool may_interrupt(const Node *nodes, int child, int holder) {
    return nodes[child].interrupts && nodes[child].interrupts[holder - nodes[holder].parent];
}

// A child that only waits for its token is chosen like any other.
static int started_child(const Think *think, int node) {
    int child = think_running_child(think, node);
    return child != NONE && think->nodes[child].claim && !think_is_running(think, child) ? NONE : child;
}

// Whether the running child may continue.
static bool may_continue(Think *think, int child) {
    if (!return_home_is_retreating(think->agent, child))
        return think_condition_holds(think, child);
    think_trace(think, STEP_HOLDS, child, "it is going home from a fight");
    return true;
}

Status rules_think(Think *think, int node) {
    const Node *nodes = think->nodes;
    int running = started_child(think, node);
    // `hold` does not apply while the child's skill is still waiting for its aim.
    bool held = running != NONE && nodes[running].hold &&
                !(running == think->agent->brain.skill_node && skill_is_aiming(think->agent));
    for (int child = node + 1, top = child; child < nodes[node].end;) {
        int changes_before = think->changes;
        if (child == running) {
            if (!held && may_continue(think, child))
                return think_node(think, child);
        } else if (think_has_had_turn(think, child)) {
            work_spend(think->agent->world->work, 1);
            top = child == top ? nodes[child].end : top;
        } else if ((!held || may_interrupt(nodes, child, running)) &&
                   think_node(think, child) == STATUS_RUNNING) {
            return STATUS_RUNNING;
        }
        // If the facts may have changed, choose again, without the children that have had their turn.
        child = think->changes != changes_before ? top : nodes[child].end;
    }
    if (!held)
        return STATUS_FAILURE;
    think_trace(think, STEP_HOLDS, running, NULL);
    return think_node(think, running);
}

// Pushes the node's children on the stack of candidates, and returns the index of the first.
static int push_candidates(Think *think, int node, StepType type, double left_out) {
    int first = think->candidates->count;
    for (int child = node + 1; child < think->nodes[node].end; child = think->nodes[child].end) {
        double rank = think_evaluate(think, type, child, NULL, think->nodes[child].rank, left_out);
        work_spend(think->agent->world->work, 4);
        PUSH(think->agent->world->work, think->candidates, (Candidate){rank, child});
    }
    return first;
}

// Returns false if the child could not start, so that another child may be chosen.
static bool try_child(Think *think, int child, Status *status) {
    int changes_before = think->changes;
    *status = think_node(think, child);
    return *status != STATUS_FAILURE || think->changes != changes_before;
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    return a->rank != b->rank ? compare_numbers(b->rank, a->rank) : a->node - b->node;
}

Status utility_think(Think *think, int node) {
    CandidateList *stack = think->candidates;
    int running = started_child(think, node), first = push_candidates(think, node, STEP_SCORE, 0),
        end = stack->count;
    for (Candidate *candidate = stack->items + first; candidate < stack->items + end; candidate++) {
        if (candidate->node != running)
            continue;
        candidate->rank += expression_amount(think->agent, think->nodes[node].arguments[0].amount, 0);
        if (return_home_is_retreating(think->agent, running))
            candidate->rank = INFINITY;
    }
    qsort(stack->items + first, (size_t)(end - first), sizeof(Candidate), compare_candidates);
    Status status = STATUS_FAILURE;
    for (int i = first; i < end; i++) {
        int child = stack->items[i].node;
        if (child == running && !may_continue(think, child))
            continue;
        if (try_child(think, child, &status) || child == running)
            break;
    }
    stack->count = first;
    return status;
}

// Weighted sampling without replacement, from the candidates at `first` and after. Returns NONE if no weight
// is left.
static int draw_candidate(Think *think, int first) {
    CandidateList *stack = think->candidates;
    work_spend(think->agent->world->work, stack->count - first);
    double total = 0;
    for (int i = first; i < stack->count; i++)
        total += stack->items[i].rank = clamp(stack->items[i].rank, 0, MAX_SECONDS);
    if (total == 0)
        return NONE;
    double drawn = agent_next_random(think->agent) * total;
    int chosen = first;
    for (int i = first; i < stack->count && drawn >= 0; i++) {
        chosen = stack->items[i].rank > 0 ? i : chosen;
        drawn -= stack->items[i].rank;
    }
    stack->items[chosen].rank = 0;
    return stack->items[chosen].node;
}

Status random_think(Think *think, int node) {
    int child = think_running_child(think, node);
    if (child != NONE) {
        bool only_waits = started_child(think, node) == NONE;
        Status status = think_node(think, child);
        if (status != STATUS_FAILURE || !only_waits)
            return status;
    }
    int first = push_candidates(think, node, STEP_WEIGHT, 1);
    Status status = STATUS_FAILURE;
    do
        child = draw_candidate(think, first);
    while (child != NONE && !try_child(think, child, &status));
    think->candidates->count = first;
    return status;
}
