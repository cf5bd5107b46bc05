#include "service/tick/views.h"

#include "service/nav/doors.h"

static const QueryFilter WALKER = {0}, DOOR_OPENER = {.opens_doors = true}, SOUND = {.is_sound = true};

enum { PLAIN_VIEW, SOUND_VIEW };

static void report_unknown(World *world, const char *const *ids, int count, SnapshotPart part) {
    for (int i = 0; i < count; i++)
        if (!doors_can_close(world->snapshot->map, ids[i]))
            PUSH(world->work, &world->reply->problems,
                 (Problem){PROBLEM_UNKNOWN_DOOR, i, ids[i], .part = part});
}

static void add_view(World *world, const QueryFilter *filter, const Map *map, const Map *for_routes) {
    MapView *view = NEW(world->work, MapView, 1);
    *view = (MapView){filter, filter_key(filter), map, for_routes, .top_speed = 1};
    work_spend(world->work, (int64_t)map->area_count * (1 + filter->cost_count));
    for (const Area *area = map->areas; area < map->areas + map->area_count; area++) {
        view->has_slow_areas |= filter_area_speed(filter, area) != 1;
        view->top_speed = max_of(view->top_speed, filter_area_speed(filter, area));
    }
    PUSH(world->work, &world->views, view);
}

void views_begin(World *world) {
    const Snapshot *snapshot = world->snapshot;
    report_unknown(world, snapshot->closed_doors, snapshot->closed_door_count, PART_NONE);
    report_unknown(world, snapshot->locked_doors, snapshot->locked_door_count, PART_LOCKED_DOOR);
    world->changes = (MapChanges){snapshot->map,
                                  snapshot->obstacles,
                                  snapshot->closed_doors,
                                  snapshot->locked_doors,
                                  snapshot->obstacle_count,
                                  snapshot->closed_door_count,
                                  snapshot->locked_door_count};
    world->map = map_view(world->work, &world->changes, NULL);
    add_view(world, &WALKER, world->map, world->map);
    add_view(world, &SOUND, world->map, world->map);
}

const MapView *views_of_monster(World *world, const Monster *monster) {
    const QueryFilter *filter = &monster->filter;
    // A platformer may fall through an area that it forbids, so the area is no wall.
    if (monster->mode == MODE_PLATFORM)
        filter = filter->opens_doors ? &DOOR_OPENER : &WALKER;
    uint64_t key = filter_key(filter);
    for (int i = 0; i < world->views.count; i++, work_spend(world->work, 1))
        if (world->views.items[i]->filter_key == key)
            return world->views.items[i];
    const Map *map = filter->flies                 ? map_view(world->work, &world->changes, filter)
                     : filter->forbidden_count > 0 ? doors_close_areas(world->work, world->map, filter)
                                                   : world->map;
    bool may_open = filter->opens_doors && world->changes.closed_door_count > 0;
    add_view(world, filter, map, may_open ? map_view_for_routes(world->work, &world->changes, filter) : map);
    return world->views.items[world->views.count - 1];
}

const MapView *views_of_sound(const World *world) {
    return world->views
        .items[world->map->link_count > 0 || world->map->area_count > 0 ? SOUND_VIEW : PLAIN_VIEW];
}
