// What agents hold by exclusive picks.
#pragma once

#include "service/tick/agent.h"

typedef struct Reservations Reservations;

// Of two allies that hold the same thing, the earlier keeps it, and else the nearer. The other's pick is
// cleared.
Reservations *reservations_settle(World *world, Agent *agents, int count);

// Whether an ally holds the subject, or holds anything within a body's width of a subject that is a place.
bool reservations_is_taken(const Reservations *reservations, const Agent *agent, const Subject *subject);
