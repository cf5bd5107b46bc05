// Each kind of map file, into a layout. Each returns false if it added a fault.
#pragma once

#include "api/json/reader.h"
#include "service/nav/bake/layout.h"

// The grids of all importers are limited alike.
bool importer_check_grid_size(Faults *faults, const Place *place, size_t width, size_t height);

bool import_json(Faults *faults, Bytes text, Layout *layout);

// It leaves the plane and the cell size to its caller.
bool import_movingai(Faults *faults, Bytes text, Grid *grid);

extern const char *const PLANE_WORDS[];
