// Leashing. The anchor is where the agent's fight began. The anchor stays through any change of target, until
// the agent is back at the anchor or has resumed its routine.
#pragma once

#include "service/tick/agent.h"

// Call when the agent has a target, or sets off after a clue. Does nothing during a fight.
void leash_attach(Agent *agent);

// Returns the distance from the anchor; 0 between fights.
double leash_distance(const Agent *agent);

// Returns the distance from where the agent was first posted.
double leash_home_distance(const Agent *agent);

// Call when the agent has come within `arrive` of home. The next fight that begins that near is anchored at
// `home`.
void leash_release_at(Agent *agent, Vec3 home, double arrive);

// Call when the agent can get no nearer to home. Until it is back, both distances in a fight also count from
// here.
void leash_note_blocked(Agent *agent);

// Call when the agent gives up a target or a clue at `position`, because that is too far from `home`.
void leash_note_limit(Agent *agent, Vec3 home, Vec3 position);

// Forgets a limit from earlier in this fight.
void leash_forget_limit(Agent *agent);

// Whether an enemy or a clue is as far out as the last that the agent gave up, and so starts no fight. The
// limit lasts for as long as the agent keeps sensing things beyond it.
bool leash_ignores_enemy(Agent *agent, Entity *enemy);
bool leash_ignores_clue(Agent *agent, Vec3 position);

void leash_advance_time(Agent *agent);

// Whether the leash is still attached, though the agent has no target.
static inline bool leash_awaits_release(const Agent *agent) {
    return agent->memory.leash.attached && !agent->memory.target.id;
}

// These four release the leash of an agent with no target: if the agent is back at the anchor; if it is on
// its patrol path; if this tick's movement led away from the anchor; or in any case.
void leash_release_if_back(Agent *agent);
void leash_release_if_on_path(Agent *agent);
void leash_release_if_leaving(Agent *agent);
void leash_release(Agent *agent);
