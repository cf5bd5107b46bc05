// Chooses a map's landmarks, each as far as possible from those before it, and measures their distances.
#pragma once

#include "service/nav/map.h"

// The landmarks live in `arena`. The map must already have its corners.
void landmarks_select(Work *work, Arena *arena, Map *map);
