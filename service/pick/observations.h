// The state of a pick's body or object: its HP, facing, variables, tags and effects. An agent reads the true
// state only of what it senses. Of any other body, it reads what it remembers having observed.
#pragma once

#include "service/tick/agent.h"

// The term is an OP_PICK_VARIABLE, an OP_TAGGED or an OP_HAS, about the action's subject.
double observations_read(const Agent *agent, const Term *term);

double observations_hp(const Agent *agent);
double observations_hp_ratio(const Agent *agent);

// Remembers what the monster's `observed` terms read, for when their bodies go out of sight. Call after a
// think.
void observations_note(Agent *agent);
