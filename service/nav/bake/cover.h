// Which triangles of a navmesh an obstacle or a door stands on. Where its outline covers floors above floors,
// it stands on the one that is nearest to its points' height, or on all that lie between its lowest and
// highest.
#pragma once

#include "service/nav/bake/shapes.h"

// The triangles by shape. `shapes` has each of `drawn` as a door, and the mesh has been cut along them.
IntList *cover_triangles(Work *work, const Mesh *mesh, Shapes *shapes, const DrawnDoor *drawn, int count);
