// An agent's way into a tick and out of it.
#pragma once

#include "service/world.h"

// Agents are scattered in memory. Given those still to go through, these fetch the next few while one is
// worked on: the first before they enter, and the second after.
void agent_prefetch(const World *world, const Agent *agents, Entity *const *entities, int count);
void agent_prefetch_again(Agent *const *agents, int count);

// Unpacks its memory.
void agent_enter(Agent *agent, World *world, Entity *entity);

// Takes in the hits, variables and task result that it was posted with. For the living.
void agent_take_news(Agent *agent);

void agent_sense(Agent *agent);

// Once all have thought. The world may be another shift's.
void agent_go_on(Agent *agent, World *world);

// Writes its decision, and packs its memory.
void agent_leave(Agent *agent);
