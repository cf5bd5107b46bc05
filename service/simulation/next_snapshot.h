// Makes the snapshots of a simulated match. `work` is the tick's own.
#pragma once

#include "service/simulation/match.h"

Snapshot match_first_snapshot(Work *work, Match *match);

// From the participants, and the alarms, projectiles and variables of the last reply.
Snapshot match_next_snapshot(Work *work, Match *match);
