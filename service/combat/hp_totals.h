// Fits the amounts of a tick's `damage` and `heal` events to the HP of their targets.
#pragma once

#include "service/tick/world.h"

// Call once the events are in order. Cuts the heals so that none passes full HP, or follows a killing blow.
// Also takes up the rounding error that an effect's many small amounts leave in a body's HP.
void hp_totals_settle(World *world);
