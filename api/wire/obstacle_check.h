// Checks the obstacles of a request or an encounter, once their fields are read and their map is known.
#pragma once

#include "api/base/faults.h"
#include "service/nav/obstacle.h"

void obstacle_check(Faults *faults, const JsonPath *path, Plane plane, const Obstacle *obstacle);

// Checks the body's `obstacles`.
void obstacle_check_all(Faults *faults, Plane plane, const Obstacle *obstacles, int count);
