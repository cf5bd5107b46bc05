// A flyer's height. Its way over the ground is its Locomotion's.
#pragma once

#include "service/tick/agent.h"

// These run on every tick, before and after the flyer's actions move it.
void flight_begin_tick(Agent *agent);
void flight_end_tick(Agent *agent);
