// Islands: the connected components of the floor, for a point. The outlines of doors cut the floor into
// regions, so the islands for any set of closed doors follow from a union-find over the regions.
#pragma once

#include "service/nav/map.h"

// Numbers the regions by flood fill, and then the islands. `is_door_outline` is by edge.
void islands_label(Work *work, Arena *arena, Map *map, const bool *is_door_outline);

// Gives each region and island its WallFilter. The map must already have its walls.
void islands_build_filters(Work *work, Arena *arena, Map *map);

// Numbers the islands, by the map's surfaces as they are now.
void islands_join_regions(Work *work, Arena *arena, Map *map);
