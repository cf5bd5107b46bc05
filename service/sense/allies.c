#include "service/sense/allies.h"

#include "service/sense/spatial_index.h"

typedef struct {
    BestFirstQuery query;
    const Agent *agent;
} AllyQuery;

// Returns infinity if no ally under the node is in range.
static double distance_to_node(const Agent *agent, const SpatialIndex *spatial, int node) {
    if (!teams_match(agent->world, spatial->summaries[node].teams, agent->self->team, ALLIES))
        return INFINITY;
    double distance =
        spatial_distance(agent->world, spatial, node, agent_position(agent), agent->stats->senses.sight);
    return distance <= agent->stats->senses.sight ? distance : INFINITY;
}

// Returns infinity unless `other` is in range, and is an ally or the agent itself.
static double distance_to_ally(const Agent *agent, const Entity *other) {
    double distance = vec3_distance(agent_position(agent), other->body->position);
    return distance <= agent->stats->senses.sight &&
                   relations_match(agent->world, agent->self->team, other->team, ALLIES)
               ? distance
               : INFINITY;
}

static double bound(const BestFirstQuery *query, const SpatialIndex *spatial, int node) {
    return distance_to_node(((const AllyQuery *)query)->agent, spatial, node);
}

static double score(const BestFirstQuery *query, Entity *other) {
    const Agent *agent = ((const AllyQuery *)query)->agent;
    return other == agent->self ? INFINITY : distance_to_ally(agent, other);
}

Entity *allies_nearest(Agent *agent) {
    AllyQuery search = {{bound, .score = score}, agent};
    return spatial_best(agent->world, spatial_index(agent->world), &search.query);
}

static int count_under(const Agent *agent, const SpatialIndex *spatial, int index) {
    const BoxNode *node = &spatial->tree.nodes[index];
    work_spend(agent->world->work, 8);
    if (distance_to_node(agent, spatial, index) == INFINITY)
        return 0;
    if (spatial->summaries[index].teams.count == ONE_TEAM &&
        spatial_farthest(agent->world, spatial, index, agent_position(agent)) <= agent->stats->senses.sight)
        return node->count;
    if (node->second)
        return count_under(agent, spatial, index + 1) + count_under(agent, spatial, node->second);
    int count = 0;
    for (int i = node->first; i < node->first + node->count; i++)
        count += distance_to_ally(agent, spatial->members[spatial->tree.items[i]]) < INFINITY;
    return count;
}

int allies_count(Agent *agent) {
    return count_under(agent, spatial_index(agent->world), 0) - 1;
}
