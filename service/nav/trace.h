// Straight lines through the mesh.
#pragma once

#include "service/nav/mesh.h"

// Whether the passer gets from one spot straight to the other. It may graze a wall. If it is stopped by
// crossing an edge, and `stopped_at` is not NULL, that edge is stored there.
bool trace_line(Work *work, const Mesh *mesh, Spot from, Spot to, Passer passer, int *stopped_at);
