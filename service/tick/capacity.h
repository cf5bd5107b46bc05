// Keeps a reply's projectiles and effects few enough to post back. They age only in a tick, so a game whose
// snapshot was refused for them would never recover.
#pragma once

#include "service/tick/world.h"

// Call once the agents have acted. Withdraws the new shots that do not fit, and their `fire` events.
void capacity_limit_shots(World *world);

// Call once the shots have flown. Returns how many effects fit.
int capacity_for_effects(const World *world);
