// Fills an agent's explanation, which becomes its `trace`. Nothing here may change a decision or a memory.
#pragma once

#include "service/tick/agent.h"

// These two do nothing unless the snapshot asks to explain.
void explain_senses(Agent *agent);
void explain_outcome(Agent *agent, const Node *winner);

// These two are only for an agent that has an explanation.
void explain_step(Agent *agent, StepType type, const Node *node, const char *detail);

// Evaluates the expression, and adds a step that lists each value that the expression read.
double explain_value(Agent *agent, StepType type, const Node *node, const char *detail,
                     Expression expression);

// `candidates` lists at most MAX_TRACED_CANDIDATES of the `count`.
void explain_pick(Agent *agent, const Node *node, const char *name, const TracedCandidate *candidates,
                  int count);
