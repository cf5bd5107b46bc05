// Finds the snapshot's objects and the map's markers. An object hides a marker with the same id.
#pragma once

#include "service/tick/world.h"

typedef LIST(const Object *) ObjectList;

// Sets the world's `objects`.
void objects_index(World *world);

// A flat map has no heights, so its markers are level with whoever asks, who is at `from`.
Vec3 objects_position(const World *world, const Object *object, Vec3 from);
bool objects_lacks_height(const World *world, const Object *object);

// Whether objects_list would list it.
bool objects_is_listed(World *world, const Object *object, Vec3 centre, double range);

// Appends those within `range` of `centre`, in no order.
void objects_list(World *world, Vec3 centre, double range, ObjectList *found);

// `key` is the hash_wide_key of an id. Returns NULL if there is no such object or marker.
const Object *objects_find_key(World *world, uint64_t key);
