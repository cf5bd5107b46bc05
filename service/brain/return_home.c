#include "service/brain/return_home.h"

#include "service/brain/think.h"
#include "service/sense/clue.h"
#include "service/sense/hits.h"
#include "service/sense/leash.h"
#include "service/sense/target.h"

#include <string.h>

// The action's clock. Past RETREATING, it counts the time for which the retreat must still last.
enum { STARTING, WALKING, RETREATING };

// However short its leash, it turns back no oftener than this.
enum { SHORTEST_RETREAT = 1000000 };

static bool reads(Expression expression, const char *fact) {
    for (int i = 0; i < expression.count; i++)
        if (expression.terms[i].op == OP_FACT && strcmp(expression.terms[i].name, fact) == 0)
            return true;
    return false;
}

static bool lead_there_by(Transitions transitions, int node, const char *fact) {
    for (int i = 0; i < transitions.count; i++)
        if (transitions.items[i].to == node && reads(transitions.items[i].when, fact))
            return true;
    return false;
}

// Whether the fact is in a condition on the way to the action: a `when`, a score, a check or a transition.
static bool is_chosen_by(const Deed *deed, const char *fact) {
    const Monster *monster = deed->agent->monster;
    const Node *nodes = monster->nodes;
    work_spend(deed->agent->world->work, monster->node_count);
    for (int node = deed->activity->node, parent; node != NONE; node = parent) {
        parent = nodes[node].parent;
        if (reads(nodes[node].when, fact) || reads(nodes[node].rank, fact))
            return true;
        if (parent == NONE)
            break;
        if (lead_there_by(nodes[parent].any_state, node, fact))
            return true;
        for (int peer = parent + 1; peer < nodes[parent].end; peer = nodes[peer].end) {
            bool is_earlier_check = peer < node && (nodes[peer].type->traits & NEEDS_WHEN);
            if ((is_earlier_check && reads(nodes[peer].when, fact)) ||
                lead_there_by(nodes[peer].transitions, node, fact))
                return true;
        }
    }
    return false;
}

static Duration begin(const Deed *deed, Vec3 home) {
    Agent *agent = deed->agent;
    bool by_leash = agent->mind.leash.attached && is_chosen_by(deed, "self.leash_distance");
    if (target_is_alive(agent) && (by_leash || is_chosen_by(deed, "self.home_distance"))) {
        leash_note_limit(agent, home);
        return RETREATING + SHORTEST_RETREAT;
    }
    bool is_in_fight = agent->mind.target.id || clue_newest(agent).kind != CLUE_NONE;
    return by_leash || is_in_fight || agent->mind.leash.blocked ? RETREATING : WALKING;
}

void return_home_give_up(const Deed *deed, Vec3 home) {
    Agent *agent = deed->agent;
    if (deed->activity->clock == STARTING)
        deed->activity->clock = begin(deed, home);
    target_drop(agent);
    hits_forget(agent);
    if (deed->activity->clock != WALKING)
        clue_forget_all(agent);
}

Status return_home_finish(const Deed *deed, Vec3 home, double arrive, Status walk) {
    Duration *clock = &deed->activity->clock, dt = deed->agent->world->dt;
    if (*clock > RETREATING)
        *clock = *clock - dt > RETREATING ? *clock - dt : RETREATING;
    if (walk == STATUS_RUNNING || *clock > RETREATING)
        return STATUS_RUNNING;
    if (walk == STATUS_SUCCESS)
        leash_release_at(deed->agent, home, arrive);
    else
        leash_note_blocked(deed->agent);
    return walk;
}

static const Activity *running_return(const Agent *agent) {
    return agent->monster->keeps & KEEPS_LEASH ? brain_first_running(agent, IGNORES_ENEMIES) : NULL;
}

bool return_home_is_retreating(const Agent *agent, int node) {
    const Activity *activity = running_return(agent);
    return activity && activity->clock >= RETREATING &&
           node_holds(agent->monster->nodes, node, activity->node);
}

Eligible return_home_eligible(const Agent *agent) {
    const Activity *activity = running_return(agent);
    return !activity ? ELIGIBLE_ALL : activity->clock == WALKING ? ELIGIBLE_ATTACKERS : ELIGIBLE_NONE;
}
