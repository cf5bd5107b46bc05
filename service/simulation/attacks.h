// The damage that the game deals itself: the attacks of scripted targets, and the hits of changes. Like an
// agent's, it follows from the world as it was posted, and lands at the end of the tick.
#pragma once

#include "service/simulation/match.h"

// `work` is the tick's own.
void attacks_deal(Work *work, Match *match);
