// Finds the ground that a body can stand on: the tops of walls, of one-way obstacles and of ladders.
#pragma once

#include "service/nav/platform/platforms.h"

// The list already has the ladders. `shut` is the terrain's map, perhaps with more doors closed. Ground runs
// on through those doors, and also over them.
void ground_find(const Terrain *terrain, const Map *shut, PlatformList *list);
