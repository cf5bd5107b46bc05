// Agents take turns at a link. They enter one behind another, a body's width apart, and never against
// oncoming traffic. The rule reads only what each agent remembered as the tick began, so the order of acting
// does not matter.
#pragma once

#include "service/tick/agent.h"

// Notes who is on each link, and who is first in line at each of its ends.
void link_queues_build(World *world, const Agent *agents, int count);

typedef struct {
    bool may_enter, is_first;
    bool is_opposed;            // the agent must keep the entry clear for traffic that comes the other way
    Duration waited, empty_for; // for the agent to remember, as in LinkCrossing
} LinkTurn;

LinkTurn link_queue_turn(const Agent *agent, const Link *link, bool is_reversed);
