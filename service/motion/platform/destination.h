// Where a platformer goes, for a goal that may be in the air or out of its reach.
#pragma once

#include "service/motion/platform/side_view.h"

typedef struct {
    Footing footing; // or none
    bool may_change; // the goal is a target in mid-jump
} GoalFooting;

// `target` is the body at the goal, or NULL. `from` is the agent's footing.
GoalFooting destination_of_goal(const Agent *agent, const SideView *view, Footing from, Vec2 goal,
                                const Placement *target);

// Returns where to go for a goal that no route reaches: somewhere to attack the target from, or else as near
// as the agent can come back from.
Footing destination_short_of_goal(const Agent *agent, SideView *view, Footing from, Vec2 goal,
                                  const Placement *target);

// Returns the place nearest to the target from which a skill hits it, among those that the agent can come
// back from.
Footing destination_find_vantage(const Agent *agent, SideView *view, Footing from, const Placement *target);

// Call once a tick, after the agent's actions. It notes where a target that has jumped left the ground.
void destination_watch_target(Agent *agent, const SideView *view);
