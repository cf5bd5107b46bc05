// An agent's way into a tick and out of it.
#pragma once

#include "service/catalog.h"
#include "service/world.h"

// Finds its documents and unpacks its memory. Its monster stays NULL if it cannot take part.
void agent_enter(Agent *agent, World *world, const Catalog *catalog, Entity *entity);

// Takes in the hits, variables and task result that it was posted with. For the living, once all have
// entered.
void agent_take_news(Agent *agent);

void agent_sense(Agent *agent);

// Writes its decision, and packs its memory.
void agent_leave(Agent *agent);
