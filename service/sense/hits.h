// What follows from being hit: the fact `self.hurt`, a clue, an attacker to retaliate against, and threat.
#pragma once

#include "service/tick/agent.h"

void hits_take(Agent *agent);

// Returns NULL unless the enemy recently hit the agent from a known position.
const Attacker *hits_attacker(const Agent *agent, const Entity *enemy);

void hits_forget_attacker(Agent *agent, const char *id);

// Forgets all attackers and all threat.
void hits_forget(Agent *agent);

// Call once a tick, after the action.
void hits_advance_time(Agent *agent);
