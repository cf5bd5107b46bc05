// A team's alarms. An agent knows at once what it raises or clears, and other agents know on the next tick.
#pragma once

#include "service/tick/agent.h"

// Sets `sense.alarm` to the newest alarm that reaches the agent and is not yet handled.
void alarm_sense(Agent *agent);

// Marks `sense.alarm` and all older alarms as handled, so that they stop being clues.
void alarm_mark_handled(Agent *agent, bool and_same_age);

bool alarm_reaches(Agent *agent);

// Returns false if the agent has nothing to report. `centre` is the subject of the node's `on`, or NULL.
bool alarm_raise(Agent *agent, double radius, const Subject *centre, bool assists);
void alarm_clear(Agent *agent);

// Puts the alarms in the reply, by team and target.
void alarms_report(World *world);

// Builds the index that the other functions would build on first use.
void alarms_index(World *world);
