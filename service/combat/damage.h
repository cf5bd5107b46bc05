// Emits `damage` events, which tell the game to take HP.
#pragma once

#include "service/tick/agent.h"

// `hit` has the source and the origin, and any name and projectile.
static inline void damage_deal(World *world, Event hit, const Entity *victim, double amount) {
    hit.type = EVENT_DAMAGE;
    hit.target = victim->body->id;
    hit.has_amount = true;
    hit.amount = amount;
    hit.position = victim->body->position;
    world_emit(world, hit);
}

static inline void damage_by_skill(Agent *agent, const Skill *skill, const Entity *victim) {
    if (victim->team != agent->self->team)
        damage_deal(
            agent->world,
            (Event){.source = agent->self->body->id, .name = skill->name, .origin = agent_position(agent)},
            victim, skill->payload.damage);
}
