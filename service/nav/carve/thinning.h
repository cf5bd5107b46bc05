// Removes the vertices that carving added and that shape nothing: those inside a wall or a floor, and those
// on a straight border, as between towers in a row.
#pragma once

#include "service/nav/bake/triangulator.h"

// Tries each vertex of the list, which is overwritten. A vertex that is gone gets NONE as its `leaving`, and
// the last triangles move into the places that it frees.
void thinning_run(Triangulator *t, IntList *vertices);
