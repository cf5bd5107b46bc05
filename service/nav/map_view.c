#include "service/nav/map_view.h"

#include "service/nav/carve/derive.h"
#include "service/nav/doors.h"

const Map *map_view(Work *work, const MapChanges *changes, const QueryFilter *filter) {
    const Map *map = map_derive(work, changes->stored, changes->obstacles, changes->obstacle_count,
                                filter && filter->flies);
    map = doors_close(work, map, changes->closed_doors, changes->closed_door_count);
    return filter && filter->forbidden_count > 0 ? doors_close_areas(work, map, filter) : map;
}

const Map *map_view_for_routes(Work *work, const MapChanges *changes, const QueryFilter *filter) {
    if (!filter || !filter->opens_doors)
        return map_view(work, changes, filter);
    const Map *map = changes->stored;
    bool *is_locked = NEW(work, bool, map->door_count);
    for (int i = 0; i < changes->locked_door_count; i++) {
        const Door *door = doors_find(map, changes->locked_doors[i]);
        if (door)
            is_locked[door - map->doors] = true;
    }
    const char **closed = NEW(work, const char *, changes->closed_door_count);
    MapChanges rest = *changes;
    rest.closed_doors = closed;
    rest.closed_door_count = 0;
    for (int i = 0; i < changes->closed_door_count; i++) {
        const Door *door = doors_find(map, changes->closed_doors[i]);
        if (!door || is_locked[door - map->doors])
            closed[rest.closed_door_count++] = changes->closed_doors[i];
    }
    return map_view(work, &rest, filter);
}
