// Removes the vertices that carving added and that shape nothing: those inside a wall or a floor, and those
// on a straight border, as between towers in a row.
#pragma once

#include "service/nav/bake/triangulator.h"

// Only vertices from `first_vertex` on may go. An edge must be fixed just where the labels on its sides
// differ.
void thinning_run(Triangulator *t, int first_vertex);
