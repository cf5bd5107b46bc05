// Moves an agent along its route for what is left of the tick.
#pragma once

#include "service/world.h"

typedef struct {
    Vec2 goal;
    double speed;
    double reach;      // it has arrived within this of the goal
    double height_gap; // to the goal, where that counts toward `reach`
    bool stays;        // it goes a hair farther in, so that the game's rounding cannot put it back outside
    bool in_sight;     // it has not arrived while a wall is between
} Errand;

typedef enum { WALK_UNDER_WAY, WALK_ARRIVED, WALK_BLOCKED } WalkResult;

// Unless it is still under way, the stride's `seconds_left` is free for another errand.
WalkResult walk_to(Agent *agent, Errand errand);

// Does nothing unless the agent has stood still in one this tick.
void walk_out_of_wall(Agent *agent);

// A direction of zero, or one that a side-scroller cannot face, changes nothing.
void walk_face(Agent *agent, Vec2 direction);
