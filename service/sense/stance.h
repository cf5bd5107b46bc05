// Whom an agent takes for an enemy: its team's enemies, and the neutrals that have provoked it.
#pragma once

#include "service/tick/agent.h"
#include "service/tick/relations.h"

// The slow path of contacts_stance.
bool stance_is_provoked_by(const Agent *agent, const Entity *neutral);

// As relations_stance, but a neutral that has provoked the agent is its enemy.
static inline TeamStance contacts_stance(const Agent *agent, const Entity *other) {
    TeamStance stance = relations_stance(agent->world, agent->self->team, other->team);
    return stance == STANCE_NEUTRAL && stance_is_provoked_by(agent, other) ? STANCE_ENEMY : stance;
}

static inline bool stance_is_living_enemy(const Agent *agent, const Entity *other) {
    return other && other->alive && contacts_stance(agent, other) == STANCE_ENEMY;
}

// Returns the stances of the teams in which the agent may have enemies.
static inline Stances stance_hostile_teams(const Agent *agent) {
    return agent->memory.awareness.provokers.count > 0 ? ENEMIES | NEUTRALS : ENEMIES;
}

// Makes an enemy of a living neutral, until the agent forgets its threat. Does nothing to other bodies.
void stance_provoke(Agent *agent, const Entity *other);

// Forgets the provokers that have died, left or changed sides.
void stance_forget_absent(Agent *agent);
