// The picks' part of an agent.
#pragma once

#include "service/model/pick.h"
#include "service/tick/world.h"

// What a pick stands for, as the agent knows it on this tick.
typedef struct {
    Entity *entity;       // NULL but for a body that is in the snapshot
    const Object *object; // or NULL
    const char *id;       // of the body or the object; NULL for a place
    Vec3 position;        // the last known
    Vec3 was_at;          // on the last tick; x is NAN if the agent does not know
    bool exists;
    bool is_body;
    bool is_located; // `position` is true on this tick
    bool has_moved;  // from its last known position
} Subject;

typedef struct {
    int on; // the pick that the running action, or the fact being read, is about; otherwise PICK_TARGET
} PickState;
