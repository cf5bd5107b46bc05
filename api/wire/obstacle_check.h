// Checks the obstacles of a request or an encounter, once their fields are read and their map is known.
#pragma once

#include "api/base/faults.h"
#include "service/nav/obstacle.h"

// `owner` is the object that has the `obstacles`.
void obstacle_check_all(Faults *faults, const JsonPath *owner, Plane plane, const Obstacle *obstacles,
                        int count);
