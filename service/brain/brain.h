// When a brain thinks, and what comes before and after the walk of its tree, which is in think.h.
#pragma once

#include "service/tick/agent.h"

// Makes the agent think on the next tick that is not paused, which may be this tick.
void brain_wake(Agent *agent);

// In place of a think, takes the results of the actions that have ended, and cuts short every running node
// but a retreat. States and cooldowns are kept.
void brain_interrupt(Agent *agent, const char *why);

// Thinks, if the interval has passed or something has changed.
void brain_think(Agent *agent);
