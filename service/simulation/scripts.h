// How scripted targets walk. Like agents, they act on the world as it was posted.
#pragma once

#include "service/simulation/match.h"

// `work` is the tick's own. The walk comes before the tick, so that the snapshot has each target's velocity.
void scripts_walk(Work *work, Match *match);

// Returns the first point of the script's path that its target cannot reach, or NONE.
int scripts_point_out_of_reach(Work *work, const MatchSettings *settings, const Script *script,
                               const Snapshot *first);
