// A stored map as one request has it for one kind of body. All views of a request have the same triangles.
#pragma once

#include "service/nav/map.h"
#include "service/nav/obstacle.h"
#include "service/nav/query_filter.h"

// What a request changes in a stored map. Unknown ids are ignored.
typedef struct {
    const Map *stored;
    const Obstacle *obstacles;
    const char *const *closed_doors, *const *locked_doors;
    int obstacle_count, closed_door_count, locked_door_count;
} MapChanges;

// The walls that stop the body, which include the areas that it forbids. `filter` may be NULL, for sight.
const Map *map_view(Work *work, const MapChanges *changes, const QueryFilter *filter);

// The same, but the doors that the body would open are open.
const Map *map_view_for_routes(Work *work, const MapChanges *changes, const QueryFilter *filter);
