// A lob: a shot on a parabola, which passes over bodies and bursts at `lands_at` when its `life` ends.
#pragma once

#include "service/combat/velocities.h"

// Sets the velocity with which the lob leaves: for an arc that bulges along `up`, and is flattened if a
// ceiling would stop it.
void lob_launch(World *world, Projectile *shot, Vec3 up);

// Returns where the lob will be after that long.
Vec3 lob_position_after(const Projectile *shot, double seconds);

// Returns how much of its flight a new lob skips, to start at its muzzle.
double lob_seconds_to_muzzle(const World *world, const Projectile *shot);

// Moves the lob along that much of its flight. With `is_instant` that takes no time, at the end of the tick.
// Returns false if the lob has burst.
bool lob_fly(World *world, const Velocities *velocities, Projectile *shot, const ShotMemory *memory,
             double seconds, bool is_instant);
