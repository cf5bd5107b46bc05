#include "service/brain/preconditions.h"

#include "service/combat/skill.h"
#include "service/pick/subject.h"
#include "service/sense/clue.h"

// Whether the two nodes can run at once, under a `parallel`.
static bool run_side_by_side(const Node *nodes, int node, int other) {
    while (!node_holds(nodes, node, other))
        node = nodes[node].parent;
    return nodes[node].type->traits & RUNS_ALL;
}

static const char *unmet_skill_precondition(Agent *agent, int node) {
    const Node *nodes = agent->monster->nodes;
    if (agent->brain.skill_node == node && !agent->monster->is_npc && !skill_is_aiming(agent))
        return NULL;
    if (agent->brain.skill_node != NONE && agent->brain.skill_node != node &&
        run_side_by_side(nodes, node, agent->brain.skill_node))
        return "another node runs a skill";
    int before = subject_switch(agent, agent->brain.skill_node == node ? skill_pick(agent, nodes[node].on)
                                                                       : nodes[node].on);
    const char *blocker = skill_blocker(agent, node_skill(agent->monster, &nodes[node]));
    subject_switch(agent, before);
    return blocker;
}

static const char *unmet_pick_precondition(const Agent *agent, const Node *node) {
    Subject subject = subject_of_pick(agent, node->on);
    if (!subject.exists)
        return node->on == PICK_TARGET ? "it has no target" : "the pick that it acts on is empty";
    if ((node->type->traits & NEEDS_ANOTHER) && subject.entity == agent->self)
        return "the pick that it acts on is the agent itself";
    bool has_died = node->on >= FIRST_OWN_PICK && !subject.is_live && !subject.is_corpse;
    return has_died && (node->type->traits & NEEDS_TARGET) ? "the body has died since it was picked" : NULL;
}

const char *unmet_precondition(Agent *agent, int node) {
    const Node *own = &agent->monster->nodes[node];
    unsigned traits = own->type->traits;
    // A skill that has begun runs to its end, whatever becomes of its subject.
    if ((traits & NEEDS_TARGET) || (own->has_on && agent->brain.skill_node != node)) {
        const char *reason = unmet_pick_precondition(agent, own);
        if (reason)
            return reason;
    }
    if ((traits & NEEDS_PATH) && !agent->path)
        return "it has no path";
    if ((traits & NEEDS_CLUE) && clue_newest(agent).kind == CLUE_NONE)
        return "it has no clue";
    return traits & NEEDS_SKILL ? unmet_skill_precondition(agent, node) : NULL;
}
