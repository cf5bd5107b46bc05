// Target selection: which enemy an agent would take, and for which enemy it would leave its target.
#pragma once

#include "service/sense/contacts.h"

typedef enum { ELIGIBLE_NONE, ELIGIBLE_ATTACKERS, ELIGIBLE_ALL } Eligible;

// Returns the preferred enemy, among visible enemies and recent attackers. That may be the current target.
Contact preference_best(Agent *agent, Eligible eligible);

// For an agent with a target: returns the enemy that should replace the target, if any.
Contact preference_rival(Agent *agent);
