#include "service/brain/needs.h"

#include "service/combat/skill.h"
#include "service/sense/clue.h"

// Whether the one can run without cutting the other short.
static bool run_side_by_side(const Node *nodes, int node, int other) {
    while (!node_holds(nodes, node, other))
        node = nodes[node].parent;
    return nodes[node].type->traits & RUNS_ALL;
}

static const char *skill_needs_unmet(const Agent *agent, int node) {
    const Node *nodes = agent->monster->nodes;
    if (agent->caster == node && !agent->monster->is_npc && !skill_is_aiming(agent))
        return NULL;
    if (agent->caster != NONE && agent->caster != node && run_side_by_side(nodes, node, agent->caster))
        return "another node runs a skill";
    return skill_hindrance(agent, node_skill(agent->monster, &nodes[node]));
}

const char *needs_unmet(const Agent *agent, int node) {
    unsigned traits = agent->monster->nodes[node].type->traits;
    if ((traits & NEEDS_TARGET) && !agent->mind.target.id)
        return "it has no target";
    if ((traits & NEEDS_PATH) && !agent->path)
        return "it has no path";
    if ((traits & NEEDS_CLUE) && clue_newest(agent).kind == CLUE_NONE)
        return "it has no clue";
    return traits & NEEDS_SKILL ? skill_needs_unmet(agent, node) : NULL;
}
