// Links that are found along a navmesh's edges: a raw level's drops and jumps, and a flyer's ways across
// gaps.
#pragma once

#include "service/nav/spanner.h"

// Adds the drops and jumps that a raw level's settings allow to the map's links. The map must already have
// its walls, its doors and its own links.
void found_links_add(Work *work, Arena *arena, Map *map);

// Returns the two-way links that only a flyer's map has, whose ids and kinds are "". They last as long as the
// job. A flat map has none.
LinkList found_links_for_flyers(Work *work, const Map *stored);
