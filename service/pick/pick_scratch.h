// Scratch space that the agents of a batch share.
#pragma once

#include "service/base/heap.h"
#include "service/pick/objects.h"
#include "service/pick/pick_state.h"
#include "service/sense/contacts.h"

typedef struct {
    Vec2 facing, velocity;
    KeyedValues variables;
} PeerState;

typedef struct PickScratch {
    ContactList contacts;
    ObjectList objects;
    Heap order;
    struct CandidateTree *trees; // a linked list; see candidate_tree.h
    const PeerState **states;    // by entity; NULL until one is read
} PickScratch;

static inline PickScratch *pick_scratch(World *world) {
    if (!world->batch.pick_scratch)
        world->batch.pick_scratch = NEW(world->work, PickScratch, 1);
    return world->batch.pick_scratch;
}
