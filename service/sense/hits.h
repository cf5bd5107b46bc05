// What an agent makes of being hurt: the fact itself, a clue, and a grudge.
#pragma once

#include "service/world.h"

void hits_take(Agent *agent);

// Of the enemies that it sees, the one with the most threat above 0; NULL if none. With a `rival_of`, only
// one that has passed that target's threat by enough to take its place.
Entity *hits_worst_threat(Agent *agent, const Entity *rival_of);
