// The picks that an agent holds.
#pragma once

#include "service/tick/agent.h"

// Finds the bodies and objects that the unpacked picks name, and moves each pick whose subject need not be
// seen.
void picks_begin_tick(Agent *agent);

// Moves each other pick with its body, if that is sensed. Call once the agent has sensed its target.
void picks_sense(Agent *agent);

// For a brain's own pick. The subject need not exist.
void picks_set(Agent *agent, int pick, Subject subject, bool is_exclusive);

// Call when a node has set the pick that the running skill is used on, with what that pick stood for. The
// skill goes on with that subject.
void picks_keep_for_skill(Agent *agent, Subject before);

// Clears the target, the clue, or one of the brain's own picks.
void picks_forget(Agent *agent, int pick);

// Returns the pick's name.
const char *picks_name(const Monster *monster, int pick);

// By number, and then NULL.
extern const char *const BUILT_IN_PICKS[];
