// Changes the world of a simulated match between ticks: by the timed changes, and as doors are asked to open.
#pragma once

#include "service/simulation/match.h"

// Sorts each list of ids, as changes_apply requires.
void changes_sort_ids(WorldChange *change);

// Makes the changes that are due by that time. This overwrites the last snapshot's obstacles and doors.
void changes_apply(Match *match, double time);

// Opens a closed door, `door_seconds` after the tick's end, unless the door is locked now or then.
void changes_ask_to_open(Match *match, const char *door);
