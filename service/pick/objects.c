#include "service/pick/objects.h"

#include "service/base/hash.h"

void objects_index(World *world) {
    (void)world;
}

void objects_list(World *world, Vec3 centre, double range, ObjectList *found) {
    for (int i = 0; i < world->snapshot->object_count; i++)
        if (vec3_distance(centre, world->snapshot->objects[i].position) <= range)
            PUSH(world->work, found, &world->snapshot->objects[i]);
}

const Object *objects_find_key(World *world, uint64_t key) {
    for (int i = 0; i < world->snapshot->object_count; i++)
        if (hash_wide_key(world->snapshot->objects[i].id) == key)
            return &world->snapshot->objects[i];
    return NULL;
}
