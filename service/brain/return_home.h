// The action `return_home`. If it begins in a fight, it is a retreat (an "evade"): the agent gives up the
// fight, ignores all enemies and goes all the way. Otherwise it is a walk, which an attacker may interrupt.
// With `alert`, the agent gives up the old fight, but takes new targets and clues on the way.
#pragma once

#include "service/sense/preference.h"
#include "service/tick/agent.h"

// Call on each tick of the action, before the agent moves.
void return_home_give_up(const ActionContext *context, Vec3 home);

// Returns the action's status, given the status of its movement.
Status return_home_finish(const ActionContext *context, Vec3 home, double arrive, Status walk);

// Whether a retreat is running at or under the node. Going home falsifies the condition that chose the node,
// so the parent must not test that condition again.
bool return_home_is_retreating(const Agent *agent, int node);

// Returns which enemies the running actions let the agent take as a target.
Eligible return_home_eligible(const Agent *agent);

// After an edit, continues the walk or the retreat that `clock` describes.
void return_home_resume(ActiveNode *active, Duration clock);
