// Finds free positions for all the summons of a tick, and applies the limits that concern many summoners.
#pragma once

#include "service/model/catalog.h"
#include "service/tick/world.h"

// Until this runs, a `spawn` event has its skill's centre as `position`, and its radius as `amount`. An event
// that is over a limit, or finds no room, is removed. Call on one thread, after the last event of the tick.
void summons_place(World *world, const Catalog *catalog);
