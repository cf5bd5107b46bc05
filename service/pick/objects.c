#include "service/pick/objects.h"

#include "service/base/hash.h"
#include "service/model/object_index.h"

void objects_index(World *world) {
    const Snapshot *snapshot = world->snapshot;
    world->objects = object_index_new(world->work, &world->work->arena, snapshot->map->plane,
                                      snapshot->objects, snapshot->object_count);
}

static bool is_marker(const World *world, const Object *object) {
    const ObjectIndex *markers = world->snapshot->map->markers;
    return markers && (uintptr_t)object - (uintptr_t)markers->items < (size_t)markers->count * sizeof *object;
}

bool objects_lacks_height(const World *world, const Object *object) {
    return !map_is_navmesh(world->snapshot->map) && is_marker(world, object);
}

Vec3 objects_position(const World *world, const Object *object, Vec3 from) {
    const Map *map = world->snapshot->map;
    if (!objects_lacks_height(world, object))
        return object->position;
    return world_of(map->plane, ground_of(map->plane, object->position), height_of(map->plane, from));
}

bool objects_is_listed(World *world, const Object *object, Vec3 centre, double range) {
    bool may_be_hidden = world->objects && is_marker(world, object);
    work_spend(world->work, may_be_hidden ? 4 : 1);
    return vec3_distance(centre, objects_position(world, object, centre)) <= range &&
           !(may_be_hidden && object_index_find(world->work, world->objects, hash_wide_key(object->id)));
}

static void list_in(World *world, const ObjectIndex *index, Vec3 centre, double range, ObjectList *found) {
    if (!index)
        return;
    Vec2 at = ground_of(world->snapshot->map->plane, centre);
    BoxScan scan;
    box_scan_begin_in(&scan, world->work, &index->tree, box_grown((Box){at, at}, range));
    for (int item; (item = box_scan_next(&scan)) >= 0;)
        if (objects_is_listed(world, &index->items[item], centre, range))
            PUSH(world->work, found, &index->items[item]);
}

void objects_list(World *world, Vec3 centre, double range, ObjectList *found) {
    list_in(world, world->objects, centre, range, found);
    list_in(world, world->snapshot->map->markers, centre, range, found);
}

const Object *objects_find_key(World *world, uint64_t key) {
    const Object *object = object_index_find(world->work, world->objects, key);
    return object ? object : object_index_find(world->work, world->snapshot->map->markers, key);
}
