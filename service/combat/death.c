#include "service/combat/death.h"

void death_forget_life(Agent *agent) {
    uint64_t draws = agent->mind.draws;
    agent->mind = mind_new(agent->world->work, agent->monster, agent->mind.home);
    agent->mind.draws = draws;
}

static bool is_due(const Agent *agent, Duration after) {
    return after != NEVER && agent->mind.death.dead_for >= after;
}

bool death_run(Agent *agent) {
    DeathMind *death = &agent->mind.death;
    if (!death->dead) {
        Vec2 aim = agent->mind.aim;
        death_forget_life(agent);
        agent->mind.facing = agent->posted_facing;
        agent->mind.aim = aim;
        death->dead = true;
        agent_emit(agent, (Event){EVENT_DIED, .position = agent_position(agent)});
    }
    death->dead_for = duration_add(death->dead_for, agent->world->dt);
    if (!death->despawned && is_due(agent, agent->monster->despawn_after)) {
        death->despawned = true;
        agent_emit(agent, (Event){EVENT_DESPAWN, .position = agent_position(agent)});
    }
    if (!is_due(agent, agent->monster->respawn_after))
        return false;
    agent_emit(agent, (Event){EVENT_RESPAWN, .has_amount = true, .amount = agent->self->max_hp,
                              .position = agent->mind.home});
    death_forget_life(agent);
    agent->bearing.want = agent->mind.facing;
    return true;
}
