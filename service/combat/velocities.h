// Each body's velocity during the tick, so that a shot is swept against moving bodies.
//
// A moving agent's velocity comes from its decision, and any other body's from its posted `velocity`. For a
// target with no posted velocity, nearby shots remember its last position, and take the difference.
#pragma once

#include "service/combat/shot_memory.h"
#include "service/tick/relations.h"

// A summary of the bodies under a node of the spatial index.
typedef struct {
    Box velocities;  // on the ground
    double steepest; // the greatest speed up or down
    double tallest;
    bool has_unposted; // some target here has no posted velocity
    Entity *pile;      // any of the bodies, if all have one position, size and velocity; else NULL
} NodeMotion;

typedef struct {
    Vec3 *of_entity;
    NodeMotion *of_node;
    double fastest; // the greatest speed on the ground
} Velocities;

// Call once the agents have acted. `memories` go with the snapshot's projectiles. Only the bodies that have
// one of those stances to the team are sure to get a velocity.
Velocities velocities_of(World *world, const ShotMemory *memories, uint64_t team, Stances stances);

// Returns a tracked target, and sets its velocity since the last tick. Returns NULL if the target is gone,
// has a posted velocity, or has moved so far that the game must have teleported it.
Entity *velocities_of_tracked(World *world, const Projectile *shot, const ShotMemory *memory, int index,
                              Vec3 *velocity);

// Lists in `memory` the nearest bodies with no posted velocity that the shot could soon meet.
void velocities_track(World *world, const Velocities *velocities, const Projectile *shot, ShotMemory *memory);
