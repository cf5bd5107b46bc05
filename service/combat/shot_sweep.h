// Sweeps one straight step of a shot against the walls and against moving bodies.
#pragma once

#include "service/combat/velocities.h"

// In radians. A shot that is farther off a line has been turned from it by the game.
#define STRAIGHT 1e-3

typedef struct {
    World *world;
    const Velocities *velocities;
    Projectile *shot;
    ShotMemory *memory;
    Vec3 step;
    double begins, lasts; // in seconds, from the start of the tick
    double steps_left;    // the shot's remaining life in steps of this length, this step included
} ShotStep;

// Moves the shot by the step. Returns false if the shot hits something, or leaves the world.
bool shot_sweep(ShotStep step);

// Tests a step that the shot has already made, against a body whose velocity was not known then. Returns
// false if the shot hit that body; the impact is resolved now.
bool shot_sweep_back(ShotStep step, Entity *body, Vec3 velocity);
