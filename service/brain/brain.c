#include "service/brain/brain.h"

#include "service/brain/claims.h"
#include "service/brain/preconditions.h"
#include "service/brain/return_home.h"
#include "service/brain/think.h"
#include "service/brain/variables.h"
#include "service/combat/skill.h"
#include "service/pick/observations.h"

static bool has_anything_ended(Agent *agent) {
    const ActiveNodes *running = &agent->memory.brain.running;
    for (int i = 0; i < running->count; i++) {
        const ActiveNode *active = &running->items[i];
        if (active->status != STATUS_RUNNING || active->time_left < 0 ||
            unmet_precondition(agent, active->node))
            return true;
    }
    return false;
}

void brain_wake(Agent *agent) {
    progress_wake(&agent->memory.brain);
}

// Between thinks, a node that waits for its token is in no list of running nodes.
static void queue_waiting_nodes(Think *think) {
    IntList *waiting = &think->agent->memory.claims.waiting;
    for (int i = 0; i < waiting->count; i++) {
        int node = waiting->items[i], parent = think->nodes[node].parent;
        if (parent != NONE && think_is_running(think, parent) && !progress_find(think->progress, node) &&
            (think_running_child(think, parent) == NONE || (think->nodes[parent].type->traits & RUNS_ALL)))
            think_queue(think, node);
    }
}

// Moves each node that lacks its token from the running nodes to the waiting ones. Such a node was queued by
// await_token, or else an instant under it has changed the subject of its claim, and so it asks again.
static void set_aside_waiting_nodes(Think *think) {
    Agent *agent = think->agent;
    const ActiveNodes *running = &think->progress->running;
    agent->memory.claims.waiting.count = 0;
    for (int i = 0; i < running->count; i++) {
        int node = running->items[i].node;
        if (!claims_is_unmet(agent, &think->nodes[node]))
            continue;
        think_interrupt(think, node, "it no longer holds its token");
        claims_ask(agent, node);
        PUSH(agent->world->work, &agent->memory.claims.waiting, node);
        i--;
    }
    claims_end_think(agent);
}

static bool has_lost_token(Agent *agent) {
    const ActiveNodes *running = &agent->memory.brain.running;
    for (int i = 0; i < running->count; i++)
        if (claims_is_unmet(agent, &agent->monster->nodes[running->items[i].node]))
            return true;
    return false;
}

// Passes on the results of the actions that have ended. The nodes that follow them and take time are queued.
static void take_results(Think *think) {
    think->is_first_pass = true;
    think_propagate(think, 0);
    think->is_first_pass = false;
}

static bool has_result(const ActiveNodes *running) {
    for (int i = 0; i < running->count; i++)
        if (running->items[i].status != STATUS_RUNNING)
            return true;
    return false;
}

// A retreat has dropped the target that its rule began with, so a fresh think would leave the agent halfway
// home.
void brain_interrupt(Agent *agent, const char *why) {
    Think think = think_begin(agent);
    const ActiveNodes *running = &think.progress->running;
    if (has_result(running))
        take_results(&think);
    for (int i = 0; i < running->count;) {
        if (return_home_is_retreating(agent, running->items[i].node))
            i++;
        else
            think_interrupt(&think, running->items[i].node, why);
    }
    agent->memory.claims = (ClaimMemory){0};
    brain_wake(agent);
}

static void think_if_due(Agent *agent) {
    const Monster *monster = agent->monster;
    BrainProgress *brain = &agent->memory.brain;
    if (brain->monster_hash == 0)
        skills_begin(agent);
    bool ended = has_anything_ended(agent), edited = brain->monster_hash != monster->content_hash;
    bool has_claims = monster->keeps & READS_OTHERS;
    if (!edited && !ended && brain->think_in > 0 && !variables_globals_changed(agent) &&
        !(has_claims && has_lost_token(agent))) {
        if (agent->explanation)
            agent->explanation->why_no_think = "its think_interval has not passed";
        return;
    }
    Think think = think_begin(agent);
    brain->monster_hash = monster->content_hash;
    // A think that fell due during the last tick stays on schedule, so that a long `dt` does not slow
    // thinking.
    brain->think_in = monster->think_interval + (ended || brain->think_in > 0 ? 0 : brain->think_in);
    agent->memory.draws += monster->uses_random;
    // After an edit, the only running branch is the one that took over a skill or a walk home. Restart its
    // timeouts.
    for (int i = 0; edited && i < brain->running.count; i++)
        brain->running.items[i].time_left = think_time_allowed(&think, brain->running.items[i].node);
    if (ended)
        take_results(&think);
    queue_waiting_nodes(&think);
    bool resumed = think_is_running(&think, 0);
    if (think_node(&think, 0) != STATUS_RUNNING && resumed)
        think_node(&think, 0);
    if (has_claims)
        set_aside_waiting_nodes(&think);
    agent->memory.hurt.since_think = false;
    variables_note_globals(agent);
}

void brain_think(Agent *agent) {
    think_if_due(agent);
    if (agent->monster->observed_count > 0)
        observations_note(agent);
}
