// Applies a reply to the participants, as a game does to its world, and gathers statistics.
#pragma once

#include "service/simulation/match.h"

void match_apply_reply(Work *work, Match *match);

// Moves a body, as it was posted, to where its decision puts it.
void match_apply_move(Work *work, Match *match, const Body *posted, const Decision *decision);

// Applies an event of the game's own, and lists it in the tick.
void match_add_scripted_event(Work *work, Match *match, Event event);
