// What a shot does where it ends: the impact event, and its payload on the body that it struck and on those
// in its splash.
#pragma once

#include "service/combat/velocities.h"

// How far back from a wall a splash starts, as a share of a body's usual height.
#define SPLASH_OFFSET 0.005

typedef struct {
    const Projectile *shot;
    const ShotMemory *memory;
    Vec3 position;
    double seconds;          // from the start of the tick
    Entity *struck;          // NULL at a wall
    Placement centre;        // the splash needs a line of sight from here
    const Placement *origin; // if not NULL, the splash also needs a line of sight from the muzzle
} Impact;

// A game in 2D sends level shots at height 0 over a flat map, and those hit a flyer at any altitude.
static inline bool shot_is_in_2d(const Map *map, const Projectile *shot) {
    return !map_is_navmesh(map) && height_of(map->plane, shot->position) == 0 &&
           height_of(map->plane, shot->velocity) == 0;
}

// The range of heights in which the shot hits the entity, whose placement is `body`.
Span impact_heights(const World *world, const Projectile *shot, const Entity *entity, const Placement *body);

// Returns the nearest body that the shot affects and bursts inside, or NULL.
Entity *impact_find_body(World *world, const Velocities *velocities, const Impact *impact);

void impact_resolve(World *world, const Velocities *velocities, const Impact *impact);
