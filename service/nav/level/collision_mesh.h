// Raycasts against a raw level's own triangles, in a BVH. Triangles stop sight and shots from either side.
#pragma once

#include "service/nav/bake/layout.h"
#include "service/nav/level/bvh.h"
#include "service/nav/level/prisms.h"

typedef struct CollisionMesh CollisionMesh;

// The collision mesh lives in `arena`.
const CollisionMesh *collision_mesh_new(Work *work, Arena *arena, const RawLevel *level);

// A door's prism is solid only once collision_close_doors has closed it.
typedef enum { PRISMS_OF_DOORS, PRISMS_STORED, PRISMS_POSTED, PRISM_ROLES } PrismRole;

// Returns a copy of the mesh, in which the prisms are solid too. They must last as long as `arena`.
const CollisionMesh *collision_with_prisms(Work *work, Arena *arena, const CollisionMesh *mesh,
                                           PrismRole role, const Prism *prisms, int count);

// `is_closed` is by door. The copy lasts as long as the job.
const CollisionMesh *collision_close_doors(Work *work, const CollisionMesh *mesh, const bool *is_closed);

// The settings that the level was baked with. They say how tall bodies are, and how far their feet may be off
// the surfaces, as on stairs.
const BuildSettings *collision_settings(const CollisionMesh *mesh);

// The BVH's nodes, from its root, and the corners of the triangle at an index that a leaf holds.
const BvhNode *collision_nodes(const CollisionMesh *mesh);
void collision_triangle(const CollisionMesh *mesh, int index, Point corners[3]);

// In all the queries below, a point on a floor counts as just above it.

// Whether no triangle is between the points. The points themselves may lie on a wall.
bool collision_line_is_open(Work *work, const CollisionMesh *mesh, Point from, Point to);

// The fraction of the segment, from 0 to 1, that lies before the first hit, or infinity if there is none.
double collision_first_hit(Work *work, const CollisionMesh *mesh, Point from, Point to);

// How many more solids the segment leaves than it enters, going by the direction of their faces.
int collision_depth(Work *work, const CollisionMesh *mesh, Point from, Point to);

// The eyes of a body that stands at `feet`, lowered if a ceiling is in the way.
Point collision_eye_point(Work *work, const CollisionMesh *mesh, Point feet, double eye_height);

// The first surface within `depth` below the point, or the point itself if there is none.
Point collision_drop(Work *work, const CollisionMesh *mesh, Point point, double depth);
