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
    bool is_live;    // a living body, as far as the agent knows; or an object or a place
    bool is_corpse;  // the body was dead when it was picked
    bool is_located; // `position` is true on this tick
    bool has_moved;  // from its last known position
} Subject;

// One of a brain's own picks. `memory` holds the subject's position, and whether it was live and located.
typedef struct OwnPick {
    Subject subject;
    uint64_t key; // of the id of the body or the object; 0 for a place
    bool is_exclusive;
    bool is_new; // the pick is exclusive, and is not yet settled against those of allies
} OwnPick;

typedef struct {
    OwnPick *own;         // one for each of the monster's `picks`
    KeyedValues observed; // see observations.h
} PickMemory;

typedef struct {
    int on;    // the pick that the running action, or the fact being read, is about; otherwise PICK_TARGET
    int place; // the index of `it` in the list of places, or NONE
    const Subject *it; // the candidate that a pick is testing, or NULL
} PickState;
