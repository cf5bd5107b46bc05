#include "service/brain/resume.h"

#include "service/brain/return_home.h"
#include "service/brain/running.h"
#include "service/combat/skill_state.h"
#include "service/pick/picks.h"

void brain_take_task_result(Agent *agent) {
    TaskResult result = agent->posted->task_result;
    ActiveNode *performance = result == TASK_UNDER_WAY ? NULL : brain_first_running(agent, AWAITS_TASK);
    if (performance)
        performance->status = result == TASK_SUCCEEDED ? STATUS_SUCCESS : STATUS_FAILURE;
}

static bool is_in_current_states(const Agent *agent, int node) {
    const Node *nodes = agent->monster->nodes;
    for (; nodes[node].parent != NONE; node = nodes[node].parent) {
        const NodeRecord *state = node_records_find(&agent->memory.brain.states, nodes[node].parent);
        if (node_is_state(nodes, node) && node != (state ? state->child : nodes[node].parent + 1))
            return false;
    }
    return true;
}

// After an edit, if only one node can have been running the skill, that node resumes, so that `hold` still
// applies. With several such nodes, the first that the think reaches takes the skill over.
static void take_over_skill(Agent *agent) {
    const Monster *monster = agent->monster;
    work_spend(agent->world->work, monster->node_count);
    int successor = NONE;
    for (int i = 0; i < monster->node_count; i++) {
        if (node_skill(monster, &monster->nodes[i]) != agent->memory.skill.running ||
            !is_in_current_states(agent, i))
            continue;
        if (successor != NONE)
            return;
        successor = i;
    }
    if (successor != NONE)
        progress_put_branch(agent->world->work, &agent->memory.brain, monster->nodes, successor);
}

// After an edit, a running `return_home` resumes. The action has dropped the target that its rule began with,
// so a think from the root would leave the agent halfway home.
static void take_over_return(Agent *agent) {
    const Monster *monster = agent->monster;
    Memory *memory = &agent->memory;
    const ActiveNode *before = &memory->brain.before_edit;
    if (before->node > 0 && before->node < monster->node_count && memory->leash.has_anchor &&
        !memory->target.id && (monster->nodes[before->node].type->traits & IGNORES_ENEMIES) &&
        is_in_current_states(agent, before->node))
        return_home_resume(
            progress_put_branch(agent->world->work, &memory->brain, monster->nodes, before->node),
            before->clock);
}

void brain_resume(Agent *agent) {
    const Monster *monster = agent->monster;
    const Skill *skill = agent->memory.skill.running;
    if ((monster->keeps & KEEPS_HOME_FACING) && agent->posted->memory.size == 0)
        agent->memory.home_facing =
            vec2_unit_or(agent_ground_of(agent, agent->posted->body.facing), (Vec2){0, 0});
    // An edit may have removed the skill that kept a pick.
    if (agent->memory.skill.kept && !skill_has_begun(agent)) {
        agent->memory.skill.kept = NULL;
        agent->memory.skill.on = PICK_TARGET;
    }
    if (monster->pick_count > 0 || agent->memory.skill.kept)
        picks_begin_tick(agent);
    if (skill && agent->memory.brain.monster_hash != monster->content_hash)
        take_over_skill(agent);
    else if (agent->memory.brain.monster_hash != monster->content_hash)
        take_over_return(agent);
    // Only forged memory has a skill's node running without that skill, or two such nodes.
    const ActiveNodes *running = &agent->memory.brain.running;
    for (int i = 0; i < running->count; i++) {
        ActiveNode *active = &running->items[i];
        const Skill *own = node_skill(monster, &monster->nodes[active->node]);
        if (own && active->status == STATUS_RUNNING && own == skill && agent->brain.skill_node == NONE)
            agent->brain.skill_node = active->node;
        else if (own && active->status == STATUS_RUNNING)
            active->status = STATUS_FAILURE;
    }
}
