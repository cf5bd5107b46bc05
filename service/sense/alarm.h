// The alarms of a team and its allies. An agent knows at once what it raises or clears, and other agents know
// on the next tick.
#pragma once

#include "service/sense/help.h"

// Sets `sense.alarm` to the newest alarm that reaches the agent and is not yet handled.
void alarm_sense(Agent *agent);

// Marks `sense.alarm` and all older alarms as handled, so that they stop being clues.
void alarm_mark_handled(Agent *agent, bool and_same_age);

bool alarm_reaches(Agent *agent);

// As help_best, over the posted alarms.
const PostedCall *alarm_call_for_help(Agent *agent, const Entity *about);

// Returns false if the agent has nothing to report. `centre` is the subject of the node's `on`, or NULL.
bool alarm_raise(Agent *agent, double radius, const Subject *centre, bool assists);
void alarm_clear(Agent *agent);

// Puts the alarms in the reply, by team and target.
void alarms_report(World *world);

// Builds the index that the other functions would build on first use.
void alarms_index(World *world);
