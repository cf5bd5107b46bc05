// The map as each kind of monster in a tick finds it.
#pragma once

#include "service/tick/world.h"

// Sets the world's `changes` and `map`, and reports the doors that the map lacks.
void views_begin(World *world);

// Makes the monster's view, unless a monster with an equal filter has one. Only one thread may be running.
const MapView *views_of_monster(World *world, const Monster *monster);
