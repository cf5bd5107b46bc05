// Sweeps of an upright body against a raw level's triangles. Each measures the free height over a footprint,
// so a body passes where that is at least its own height.
#pragma once

#include "service/nav/level/collision_mesh.h"

// Returns the free height, up to `most`, over a strip that slopes evenly from the one point to the other.
double headroom_along(Work *work, const CollisionMesh *mesh, Point from, Point to, double half_width,
                      double most);

// The same over a level square round the point.
double headroom_at(Work *work, const CollisionMesh *mesh, Point point, double half_width, double most);

// How far above a baked floor the level's own triangles may lie, as on stairs.
static inline double headroom_step(const BuildSettings *build) {
    return clamp(build->climb, build->height / 4, build->height / 2);
}
