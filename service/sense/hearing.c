#include "service/sense/hearing.h"

#include "service/sense/spatial_index.h"
#include "service/sense/stance.h"

typedef struct {
    BestFirstQuery query;
    const Agent *agent;
    Listening listening;
} HearingQuery;

static double bound(const BestFirstQuery *query, const SpatialIndex *spatial, int node) {
    const Agent *agent = ((const HearingQuery *)query)->agent;
    const SpatialSummary *summary = &spatial->summaries[node];
    if (!teams_match(agent->world, summary->teams, agent->self->team, stance_hostile_teams(agent)))
        return INFINITY;
    double earshot = agent->stats->senses.hearing * summary->loudest;
    double distance = spatial_distance(agent->world, spatial, node, agent_position(agent), earshot);
    return distance < earshot ? distance : INFINITY;
}

static double score(const BestFirstQuery *query, Entity *sound) {
    const HearingQuery *hearing = (const HearingQuery *)query;
    const Agent *agent = hearing->agent;
    double earshot = quantize(agent->stats->senses.hearing * sound->body->noise);
    double distance = vec3_distance(agent_position(agent), sound->body->position);
    if (contacts_stance(agent, sound) != STANCE_ENEMY ||
        (hearing->listening == HEAR_ENEMIES && !sound->body->id) || distance >= earshot ||
        distance > query->best_score)
        return INFINITY;
    double route = router_distance(world_router(agent->world, agent->view->sound, 0),
                                   agent_point_of(agent, agent_position(agent)),
                                   agent_point_of(agent, sound->body->position), earshot);
    double climb = agent_height_gap(agent, sound->body->position);
    return quantize(sqrt(route * route + climb * climb)) < earshot ? distance : INFINITY;
}

const Entity *hearing_nearest(Agent *agent, Listening listening) {
    if (agent->stats->senses.hearing == 0)
        return NULL;
    HearingQuery hearing = {{bound, .score = score}, agent, listening};
    return spatial_best(agent->world, spatial_sound_index(agent->world), &hearing.query);
}
