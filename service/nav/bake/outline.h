// The lines between surfaces, as a mesh is built from them. No two lines cross; points may repeat.
#pragma once

#include "service/nav/lattice.h"

typedef struct {
    int from, to;
} OutlineLine;

typedef struct {
    LIST(Lattice) points;
    LIST(OutlineLine) lines;
} Outline;
