// Reads the `grid` of a JSON map: its rows of characters, and the legend that names more characters.
#pragma once

#include "api/importers/importers.h"

typedef struct {
    json_t *rows, *legend;
    double cell;
    Vec3 origin;
} GridForm;

Grid json_grid_read(Faults *faults, const GridForm *form, Plane plane);
