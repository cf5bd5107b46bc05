// A thing in the world that is not a body, such as a grenade or a guard post: one of a snapshot's `objects`,
// or of a map's `markers`.
#pragma once

#include "service/base/vec.h"

typedef struct {
    const char *name;
    double value;
} Variable;

typedef struct Object {
    const char *id;
    Vec3 position;
    Vec3 facing; // zero if left out
    const char *const *tags;
    const Variable *variables;
    int tag_count, variable_count;
} Object;
