// What scripted targets do. Like agents, they act on the world as it was posted.
#pragma once

#include "service/simulation/match.h"

// It takes the turn's own work.
void scripts_run(Work *work, Match *match);

// The first point of the script's path that its target cannot get to, or NONE.
int scripts_point_out_of_reach(Work *work, const Rules *rules, const Script *script, const Snapshot *first);
