#include "service/sense/allies.h"

#include "service/sense/crowd.h"

typedef struct {
    Quest quest;
    const Agent *agent;
} AllyQuest;

// Infinite if no ally under the node is in range.
static double distance_to_node(const Agent *agent, const Crowd *crowd, int node) {
    Teams teams = crowd->summaries[node].teams;
    if (teams.count == ONE_TEAM && teams.team != agent->self->team)
        return INFINITY;
    double distance =
        crowd_distance(agent->world, crowd, node, agent_position(agent), agent->monster->senses.sight);
    return distance <= agent->monster->senses.sight ? distance : INFINITY;
}

// Infinite unless it is an ally, or the agent itself, in range.
static double distance_to_ally(const Agent *agent, const Entity *other) {
    double distance = vec3_distance(agent_position(agent), other->body->position);
    return other->team == agent->self->team && distance <= agent->monster->senses.sight ? distance : INFINITY;
}

static double bound(const Quest *quest, const Crowd *crowd, int node) {
    return distance_to_node(((const AllyQuest *)quest)->agent, crowd, node);
}

static double score(const Quest *quest, Entity *other) {
    const Agent *agent = ((const AllyQuest *)quest)->agent;
    return other == agent->self ? INFINITY : distance_to_ally(agent, other);
}

Entity *allies_nearest(Agent *agent) {
    AllyQuest search = {{bound, .score = score}, agent};
    return crowd_best(agent->world, crowd_of(agent->world), &search.quest);
}

static int count_under(const Agent *agent, const Crowd *crowd, int index) {
    const BoxNode *node = &crowd->tree.nodes[index];
    work_spend(agent->world->work, 8);
    if (distance_to_node(agent, crowd, index) == INFINITY)
        return 0;
    if (crowd->summaries[index].teams.count == ONE_TEAM &&
        crowd_farthest(agent->world, crowd, index, agent_position(agent)) <= agent->monster->senses.sight)
        return node->count;
    if (node->second)
        return count_under(agent, crowd, index + 1) + count_under(agent, crowd, node->second);
    int count = 0;
    for (int i = node->first; i < node->first + node->count; i++)
        count += distance_to_ally(agent, crowd->members[crowd->tree.items[i]]) < INFINITY;
    return count;
}

int allies_count(Agent *agent) {
    return count_under(agent, crowd_of(agent->world), 0) - 1;
}
