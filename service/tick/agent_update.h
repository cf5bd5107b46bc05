// The steps that take one agent through a tick, in the order in which tick.c calls them.
#pragma once

#include "service/tick/agent.h"

// Initialises the agent, and unpacks its memory.
void agent_begin_tick(Agent *agent, World *world, Entity *entity);

// Applies the posted hits, variables and task result. Only for a living agent.
void agent_take_inputs(Agent *agent);

void agent_sense(Agent *agent);

// A stun stops the brain, and any turning.
void agent_think(Agent *agent);

// Call once all agents have thought. `world` may be a different batch's copy than before.
void agent_begin_acting(Agent *agent, World *world);

// Packs the agent's memory, and writes its decision.
void agent_end_tick(Agent *agent);
