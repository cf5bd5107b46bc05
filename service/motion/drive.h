// Moves a vehicle, which goes only the way that it faces.
#pragma once

#include "service/motion/stride.h"

// As stride_follow, and it finds its own routes.
WalkResult drive(Agent *agent, const Errand *errand);
