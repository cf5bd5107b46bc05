// Delivers a payload to a body: the `damage` and `heal` events, which tell the game to change HP, and
// effects.
#pragma once

#include "service/tick/agent.h"

// `stance` is the source's toward the body.
static inline bool payload_affects(const Payload *payload, TeamStance stance, bool is_aimed_at) {
    if (payload->affects == AFFECTS_ENEMIES)
        return stance == STANCE_ENEMY || (stance == STANCE_NEUTRAL && is_aimed_at);
    return payload->affects == AFFECTS_ALL || stance == STANCE_ALLY;
}

// `hit` has the source and the origin, and any name and projectile. The damage and the heal are divided by
// `falloff`, which is at least 1. The effects must last as long as the tick.
void payload_deliver(World *world, const Payload *payload, Event hit, const Entity *body, double falloff);

// Whether the agent's skill affects the body, where the subject is what it was aimed at. A skill for `all`
// spares its user, unless it is used on `self`.
bool payload_of_skill_affects(const Agent *agent, const Skill *skill, const Entity *body);

// Delivers the skill's payload, whomever it is meant for.
void payload_of_skill_deliver(Agent *agent, const Skill *skill, const Entity *body);

static inline void damage_by_skill(Agent *agent, const Skill *skill, const Entity *body) {
    if (payload_of_skill_affects(agent, skill, body))
        payload_of_skill_deliver(agent, skill, body);
}

// Emits this tick's share of each effect's `hp_per_second`.
void damage_over_time(World *world);
