#include "service/brain/return_home.h"

#include "service/brain/running_return.h"
#include "service/sense/clue.h"
#include "service/sense/hits.h"
#include "service/sense/leash.h"
#include "service/sense/target.h"
#include "service/sense/targeting.h"

#include <string.h>

// Values of the action's clock. The amount above RETREATING is the time that the retreat must still last.
enum { STARTING, WALKING, RETREATING };

// However short the leash, a retreat lasts at least this long, so that the agent does not flip back and
// forth.
enum { SHORTEST_RETREAT = 1000000 };

static bool reads(Expression expression, const char *fact) {
    for (int i = 0; i < expression.count; i++)
        if (expression.terms[i].op == OP_FACT && strcmp(expression.terms[i].name, fact) == 0)
            return true;
    return false;
}

static bool has_transition_reading(Transitions transitions, int node, const char *fact) {
    for (int i = 0; i < transitions.count; i++)
        if (transitions.items[i].to == node && reads(transitions.items[i].when, fact))
            return true;
    return false;
}

// Whether the fact is in a condition on the way to the action: a `when`, a score, a check or a transition.
static bool is_chosen_by(const ActionContext *context, const char *fact) {
    const Monster *monster = context->agent->monster;
    const Node *nodes = monster->nodes;
    work_spend(context->agent->world->work, monster->node_count);
    for (int node = context->active->node, parent; node != NONE; node = parent) {
        parent = nodes[node].parent;
        if (reads(nodes[node].when, fact) || reads(nodes[node].rank, fact))
            return true;
        if (parent == NONE)
            break;
        if (has_transition_reading(nodes[parent].any_state, node, fact))
            return true;
        for (int peer = parent + 1; peer < nodes[parent].end; peer = nodes[peer].end) {
            bool is_earlier_check = peer < node && (nodes[peer].type->traits & NEEDS_WHEN);
            if ((is_earlier_check && reads(nodes[peer].when, fact)) ||
                has_transition_reading(nodes[peer].transitions, node, fact))
                return true;
        }
    }
    return false;
}

// Whether the fact is in the `when` of an earlier branch, as in "chase while near home, else go home". False
// if an earlier branch goes home too, since that branch is then the leash.
static bool is_fallback_of(const ActionContext *context, const char *fact) {
    const Node *nodes = context->agent->monster->nodes;
    bool is_read = false;
    for (int node = 0; node < context->active->node; node++) {
        if (nodes[node].type->traits & IGNORES_ENEMIES)
            return false;
        is_read |= reads(nodes[node].when, fact);
    }
    return is_read;
}

static bool is_caused_by(const ActionContext *context, const char *fact) {
    return is_chosen_by(context, fact) || is_fallback_of(context, fact);
}

static Duration begin(const ActionContext *context, Vec3 home) {
    Agent *agent = context->agent;
    const LeashMemory *leash = &agent->memory.leash;
    Clue clue = clue_newest(agent);
    bool is_chasing = target_is_alive(agent) || (leash->attached && clue.kind != CLUE_NONE);
    if (is_chasing &&
        (is_caused_by(context, "self.leash_distance") || is_caused_by(context, "self.home_distance"))) {
        leash_note_limit(agent, home, target_is_alive(agent) ? agent->memory.target.known_at : clue.position);
        return RETREATING + SHORTEST_RETREAT;
    }
    if (running_return_is_alert(agent, context->active))
        leash_forget_limit(agent);
    bool is_retreat = agent->memory.target.id || clue.kind != CLUE_NONE || leash->blocked ||
                      (leash->attached && is_chosen_by(context, "self.leash_distance"));
    return is_retreat ? RETREATING : WALKING;
}

// Whether the action is alert, has given up the old fight, and has retreated for as long as it must.
static bool is_watchful(const Agent *agent, const ActiveNode *active) {
    return running_return_is_alert(agent, active) &&
           (active->clock == WALKING || active->clock == RETREATING);
}

void return_home_give_up(const ActionContext *context, Vec3 home) {
    Agent *agent = context->agent;
    if (is_watchful(agent, context->active))
        return;
    if (context->active->clock == STARTING)
        context->active->clock = begin(context, home);
    target_drop(agent);
    hits_forget(agent);
    if (context->active->clock != WALKING)
        clue_forget_all(agent);
}

Status return_home_finish(const ActionContext *context, Vec3 home, double arrive, Status walk) {
    Duration *clock = &context->active->clock, dt = context->agent->world->dt;
    if (*clock > RETREATING)
        *clock = *clock - dt > RETREATING ? *clock - dt : RETREATING;
    if (walk == STATUS_RUNNING || *clock > RETREATING)
        return STATUS_RUNNING;
    if (walk == STATUS_SUCCESS)
        leash_release_at(context->agent, home, arrive);
    else
        leash_note_blocked(context->agent);
    return walk;
}

void return_home_resume(ActiveNode *active, Duration clock) {
    active->clock = clock < RETREATING ? clock : RETREATING;
}

bool return_home_is_retreating(const Agent *agent, int node) {
    const ActiveNode *active = running_return(agent);
    if (is_watchful(agent, active) && (agent->memory.target.id || clue_newest(agent).kind != CLUE_NONE))
        return false;
    return active && active->clock >= RETREATING && node_holds(agent->monster->nodes, node, active->node);
}

Eligible return_home_eligible(const Agent *agent) {
    const ActiveNode *active = running_return(agent);
    return !active || is_watchful(agent, active) ? ELIGIBLE_ALL
           : active->clock == WALKING            ? ELIGIBLE_ATTACKERS
                                                 : ELIGIBLE_NONE;
}
