// DetourCrowd, with the ranges and flags of Recast's own demo, for agents with the body in pace.h.
#pragma once

#include "tests/bench/detour.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DetourCrowd DetourCrowd;

DetourCrowd *detour_crowd_new(Detour *detour, int capacity);
void detour_crowd_free(DetourCrowd *crowd);

void detour_crowd_add(DetourCrowd *crowd, Trip trip);
void detour_crowd_update(DetourCrowd *crowd, double dt);

// The share of the agents that have moved since the last call, which must be one tick ago.
double detour_crowd_moving(DetourCrowd *crowd);

// Gives a new goal to each agent that has arrived.
void detour_crowd_renew_goals(DetourCrowd *crowd, GridLevel *level);

// Keeps agent i heading for target i modulo `count`, as cheaply as Detour allows. Once a target has moved by
// a body's width, the end of the agent's corridor slides after it. Only if that fails is a new path
// requested.
void detour_crowd_follow(DetourCrowd *crowd, const Place *targets, int count);

#ifdef __cplusplus
}
#endif
