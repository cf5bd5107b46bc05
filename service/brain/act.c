#include "service/brain/act.h"

#include "service/brain/claims.h"
#include "service/brain/running.h"
#include "service/combat/skill.h"
#include "service/motion/move.h"
#include "service/motion/turn.h"
#include "service/pick/subject.h"
#include "service/tick/explain.h"

static void run_action(Agent *agent, ActiveNode *active) {
    const Node *node = &agent->monster->nodes[active->node];
    ActionContext context = {agent, node, active, active->leftover};
    active->leftover = NEVER;
    subject_switch(agent, active->node == agent->brain.skill_node ? skill_pick(agent, node->on) : node->on);
    // An instant that ran after the action was chosen may have cleared its pick.
    bool has_lost_pick = node->has_on && !(node->type->traits & NEEDS_SKILL) && !subject_of(agent).exists;
    active->status = has_lost_pick ? STATUS_FAILURE : node->type->run(&context);
    subject_switch(agent, PICK_TARGET);
    if (agent->explanation && active->status == STATUS_FAILURE && (node->type->traits & MOVES) &&
        agent->explanation->is_goal_cut_off)
        explain_step(agent, STEP_FAILED, node, "no route reaches its goal");
}

static void run_all_but_skill(Agent *agent, bool rooted) {
    const ActiveNodes *running = &agent->memory.brain.running;
    bool patrols = false;
    for (int i = 0; i < running->count; i++) {
        ActiveNode *active = &running->items[i];
        const NodeType *type = agent->monster->nodes[active->node].type;
        if (active->node == agent->brain.skill_node)
            continue;
        patrols |= (type->traits & NEEDS_PATH) != 0;
        if (type->role != NODE_ACTION ||
            ((type->traits & MOVES) && (rooted || agent->motion.steered || agent->motion.is_held))) {
            active->leftover = NEVER;
            continue;
        }
        if (type->traits & MOVES)
            agent->motion.seconds_left = agent->world->snapshot->dt - agent->motion.seconds_held;
        run_action(agent, active);
    }
    if (!patrols)
        agent->memory.patrol.wait = 0;
}

// A fight outlasts a lull with no target of up to this long.
enum { LONGEST_LULL = 10000000 };

static void run_clocks(Agent *agent) {
    ClockMemory *clocks = &agent->memory.clocks;
    Duration dt = agent->world->dt;
    clocks->age = duration_add(clocks->age, dt);
    clocks->lull = target_is_alive(agent) ? 0 : duration_add(clocks->lull, dt);
    clocks->fight_time = duration_add(clocks->fight_time, dt);
    if (clocks->lull >= clocks->fight_time || clocks->lull > LONGEST_LULL)
        clocks->fight_time = clocks->lull = 0;
}

static void run_timers(Agent *agent) {
    BrainProgress *brain = &agent->memory.brain;
    Duration dt = agent->world->dt;
    for (int i = 0; i < brain->running.count; i++) {
        ActiveNode *active = &brain->running.items[i];
        if (active->time_left > 0)
            active->time_left -= active->time_left > dt ? dt : dt + 1;
        if (active->clock > 0 && (agent->monster->nodes[active->node].type->traits & CHILDREN_ARE_STATES))
            active->clock = active->clock > dt ? active->clock - dt : 0;
    }
    for (int i = 0; (agent->monster->keeps & KEEPS_STATE_TIME) && i < brain->states.count; i++)
        if (progress_find(brain, brain->states.items[i].node))
            brain->states.items[i].time = duration_add(brain->states.items[i].time, dt);
    int kept = 0;
    for (int i = 0; i < brain->cooldowns.count; i++) {
        if (brain->cooldowns.items[i].time > 0) {
            brain->cooldowns.items[kept] = brain->cooldowns.items[i];
            brain->cooldowns.items[kept++].time -= dt;
        }
    }
    brain->cooldowns.count = kept;
    brain->think_in = brain->think_in > 0 ? brain->think_in - dt : 0;
    skills_cool_down(agent);
    if (agent->monster->keeps & (KEEPS_AGE | KEEPS_FIGHT_TIME))
        run_clocks(agent);
    if (agent->memory.claims.tokens.count > 0)
        claims_advance_time(agent);
}

static void explain_wait(Agent *agent, const Node *node) {
    bool has_begun = skill_has_begun(agent);
    explain_step(agent, has_begun ? STEP_CONTINUES : STEP_CANNOT_START, node,
                 !has_begun && skill_waits_to_land(agent, agent->memory.skill.running)
                     ? "it is in the air or on a link, and waits until it lands"
                     : "it has not yet aimed, and is turning to the target");
}

static void prepare_skill(Agent *agent, const ActiveNode *active) {
    const Node *node = &agent->monster->nodes[active->node];
    subject_switch(agent, agent->turn.turret_pick = skill_pick(agent, node->on));
    skill_prepare(agent, node_skill(agent->monster, node), active->leftover);
    subject_switch(agent, PICK_TARGET);
}

// A skill sets the facing before the agent moves, and lands after the agent has moved and turned.
void brain_act(Agent *agent) {
    move_begin_tick(agent);
    ActiveNode *skill_action =
        agent->brain.skill_node == NONE ? NULL : progress_find(&agent->memory.brain, agent->brain.skill_node);
    if (skill_action)
        prepare_skill(agent, skill_action);
    else
        skill_interrupt(agent);
    run_all_but_skill(agent, agent->stats->is_stunned || (skill_action && skill_roots(agent)));
    move_end_tick(agent);
    turn_finish(agent);
    if (skill_action)
        run_action(agent, skill_action);
    if (skill_action && agent->explanation && skill_is_aiming(agent))
        explain_wait(agent, &agent->monster->nodes[skill_action->node]);
    run_timers(agent);
}

// Whether the node's skill has yet to start, so that all a player sees is the agent turning.
static bool is_taking_aim(const Agent *agent, const Node *node) {
    return node - agent->monster->nodes == agent->brain.skill_node && agent->memory.skill.running &&
           !skill_has_begun(agent);
}

static int prominence(const Agent *agent, const Node *node) {
    unsigned traits = is_taking_aim(agent, node) ? 0 : node->type->traits;
    return node->type->role != NODE_ACTION ? 0 : traits & NEEDS_SKILL ? 3 : traits & MOVES ? 2 : 1;
}

const Node *brain_main_action(const Agent *agent) {
    const ActiveNodes *running = &agent->memory.brain.running;
    const Node *chosen = NULL;
    for (int i = 0; i < running->count; i++) {
        const Node *node = &agent->monster->nodes[running->items[i].node];
        if (prominence(agent, node) > (chosen ? prominence(agent, chosen) : 0))
            chosen = node;
    }
    return chosen;
}

// With no action, a state machine is still in its state.
static const Node *deepest_composite(const Agent *agent) {
    const BrainProgress *brain = &agent->memory.brain;
    const ActiveNode *leaf = progress_first_leaf(brain, agent->monster->nodes);
    if (!leaf)
        return NULL;
    const NodeRecord *state = node_records_find(&brain->states, leaf->node);
    return &agent->monster->nodes[state ? state->child : leaf->node];
}

const Node *brain_report(Agent *agent) {
    Decision *decision = agent->decision;
    const Node *action = brain_main_action(agent), *node = action ? action : deepest_composite(agent);
    decision->state = node ? node->state : NULL;
    if (!action)
        return node;
    decision->action = is_taking_aim(agent, action) ? "face_target" : action->type->name;
    const ActiveNode *task_node = brain_first_running(agent, AWAITS_TASK);
    if (task_node)
        decision->task = agent->monster->nodes[task_node->node].arguments[0].name;
    if (agent->brain.skill_node != NONE && skill_has_begun(agent))
        skill_report(agent);
    if (!is_taking_aim(agent, action) && (action->animation || (action->type->traits & NEEDS_SKILL)))
        decision->animation = action->animation ? action->animation : "attack";
    return action;
}
