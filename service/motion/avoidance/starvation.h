// Measures how long traffic has held an agent. The longer the delay, the less the agent gives way (orca.c),
// until as a last resort it passes through (neighbours.c). Those later stages need oncoming traffic or a
// wedge near a wall, so a one-way queue for a door only waits.
#pragma once

#include "service/motion/avoidance/preferred_velocity.h"

// Updates the Delay in the agent's SteeringState.
void starvation_update(Agent *agent, Route route, const PreferredVelocity *pref);
