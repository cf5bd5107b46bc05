#include "service/combat/death.h"

#include "service/combat/skill.h"

void death_reset_memory(Agent *agent) {
    uint64_t draws = agent->memory.draws;
    SkillCounters counters = agent->memory.skill.counters;
    Vec2 home_facing = agent->memory.home_facing;
    agent->memory = memory_new(agent->world->work, agent->monster, agent->memory.home);
    agent->memory.draws = draws;
    agent->memory.skill.counters = counters;
    agent->memory.home_facing = home_facing;
}

static bool is_due(const Agent *agent, Duration after) {
    return after != NEVER && agent->memory.death.dead_for >= after;
}

bool death_run(Agent *agent) {
    DeathMemory *death = &agent->memory.death;
    if (!death->dead) {
        if (agent->monster->death_skill)
            skill_land_now(agent, agent->monster->death_skill);
        Vec2 aim = agent->memory.aim;
        death_reset_memory(agent);
        agent->memory.facing = agent->turn.posted_facing;
        agent->memory.aim = aim;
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
                              .position = agent->memory.home});
    death_reset_memory(agent);
    agent->turn.want = agent->memory.facing;
    return true;
}
