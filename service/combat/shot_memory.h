// What a projectile remembers between ticks. It travels in the projectile's `memory`.
#pragma once

#include "service/model/snapshot.h"

enum { MAX_TRACKED = 3 };

// Where a target that is posted with no velocity was on the last tick.
typedef struct {
    uint64_t key;
    Vec3 position;
} Tracked;

typedef struct {
    const char *skill; // NULL for a game's own shot
    Vec3 origin;
    uint64_t aimed_key; // of the id of the neutral or the ally that the shot is meant for; or 0
    bool is_new;        // it has no origin in its `memory` yet
    bool passed_edge;   // of a navmesh, which would have stopped it but for a body beyond
    Tracked tracked[MAX_TRACKED];
    int tracked_count;
    Duration last_tick; // how long ago they were there
    bool flew;          // during that tick, and so was not fired at its end
} ShotMemory;

// A shot with no `memory`, or a damaged one, starts from where it is.
ShotMemory shot_memory_unpack(Work *work, const Projectile *shot);

Bytes shot_memory_pack(Work *work, const ShotMemory *memory);
