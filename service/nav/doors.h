// Doors. A map with some doors closed is a shallow copy that lasts for one job: it has its own surfaces and
// islands, and shares everything else. Walls and corners at doors are tested as queries meet them.
#pragma once

#include "service/nav/map.h"
#include "service/nav/query_filter.h"

// Sorts the doors by id, and builds the table for doors_find in `arena`.
void doors_install(Work *work, Arena *arena, Map *map, Door *doors, int count);

// Returns, by edge, whether the edge is on the outline of a door or of an area.
const bool *doors_find_outlines(Work *work, const Map *map);

// Returns NULL if the map has no door with that id.
const Door *doors_find(const Map *map, const char *id);

// Whether the map has a door or a link with that id.
bool doors_can_close(const Map *map, const char *id);

// Returns the map with walls in place of those doors, and without those links. It lasts as long as the job.
// Unknown ids are ignored.
const Map *doors_close(Work *work, const Map *map, const char *const *ids, int count);

// The same for the areas that the filter forbids, which become see-through walls.
const Map *doors_close_areas(Work *work, const Map *map, const QueryFilter *filter);
