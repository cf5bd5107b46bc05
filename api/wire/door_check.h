// Refuses unknown doors where there is no list of problems to report them in, as a tick has.
#pragma once

#include "api/base/faults.h"
#include "service/nav/map.h"

// Checks that each id of the list at `path` is of a door or a link. A NULL id is skipped.
void door_check_all(Faults *faults, const JsonPath *path, const Map *map, const char *const *ids, int count);
