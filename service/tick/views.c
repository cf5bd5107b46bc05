#include "service/tick/views.h"

#include "service/nav/doors.h"

static const QueryFilter WALKER = {0}, DOOR_OPENER = {.opens_doors = true}, SOUND = {.is_sound = true},
                         SOUND_IN_AIR = {.flies = true, .is_sound = true};

static void report_unknown(World *world, const char *const *ids, int count, SnapshotPart part) {
    for (int i = 0; i < count; i++)
        if (!doors_can_close(world->snapshot->map, ids[i]))
            PUSH(world->work, &world->reply->problems,
                 (Problem){PROBLEM_UNKNOWN_DOOR, i, ids[i], .part = part});
}

static MapView *add_view(World *world, const QueryFilter *filter, const Map *map, const Map *for_routes) {
    MapView *view = NEW(world->work, MapView, 1);
    *view = (MapView){filter, filter_key(filter), map, for_routes, .top_speed = 1};
    work_spend(world->work, (int64_t)map->area_count * (1 + filter->cost_count));
    for (int i = 0; i < map->area_count; i++) {
        const Area *area = &map->areas[i];
        view->has_slow_areas |= filter_area_speed(filter, area) != 1;
        view->top_speed = max_of(view->top_speed, filter_area_speed(filter, area));
    }
    PUSH(world->work, &world->views, view);
    return view;
}

void views_begin(World *world) {
    const Snapshot *snapshot = world->snapshot;
    report_unknown(world, snapshot->closed_doors, snapshot->closed_door_count, PART_NONE);
    report_unknown(world, snapshot->locked_doors, snapshot->locked_door_count, PART_LOCKED_DOOR);
    world->changes = snapshot_map_changes(snapshot);
    world->map = map_view(world->work, &world->changes, NULL);
}

static const MapView *view_of(World *world, const QueryFilter *filter) {
    uint64_t key = filter_key(filter);
    for (int i = 0; i < world->views.count; i++, work_spend(world->work, 1))
        if (world->views.items[i]->filter_key == key)
            return world->views.items[i];
    const MapView *sound = filter->is_sound ? NULL : view_of(world, filter->flies ? &SOUND_IN_AIR : &SOUND);
    const Map *map = sound           ? sound->map
                     : filter->flies ? map_view(world->work, &world->changes, filter)
                                     : world->map;
    if (filter->forbidden_count > 0)
        map = doors_close_areas(world->work, map, filter);
    bool may_open = filter->opens_doors && world->changes.closed_door_count > 0;
    MapView *view = add_view(world, filter, map,
                             may_open ? map_view_for_routes(world->work, &world->changes, filter) : map);
    view->sound = sound;
    return view;
}

const MapView *views_of_monster(World *world, const Monster *monster) {
    // A platformer may fall through an area that it forbids, so the area is no wall.
    return view_of(world, monster->mode != MODE_PLATFORM ? &monster->filter
                          : monster->filter.opens_doors  ? &DOOR_OPENER
                                                         : &WALKER);
}
