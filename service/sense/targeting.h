// Acquires, switches and drops an agent's target.
#pragma once

#include "service/sense/preference.h"

// Updates the target and the agent's suspicion from the snapshot. The agent may take a new, eligible target:
// automatically, or from a call for help.
void target_sense(Agent *agent, Eligible eligible);

// Takes the preferred enemy, or returns false if there is none. Neither this nor target_drop undoes a forced
// target.
bool target_select(Agent *agent, Eligible eligible);
void target_drop(Agent *agent);

bool target_is_eligible(Agent *agent, Contact contact, Eligible eligible);

// Takes a body that a pick has chosen, which may be on any side, or dead. Returns false if the target is
// forced, or the body is not eligible.
bool target_take(Agent *agent, Contact contact, Eligible eligible);

// Emits `lost` and `spotted` if the tick has changed the target.
void target_report(Agent *agent);
