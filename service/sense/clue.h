// An agent's clue: the newest position that it has reason to investigate.
#pragma once

#include "service/sense/clue_newest.h"

// Replaces the agent's own clue, unless that clue is newer.
void clue_note(Agent *agent, Clue clue);

// Listens for noises, and finds the alarm to follow.
void clue_sense(Agent *agent);

// Forgets the newest clue and all older clues.
void clue_forget(Agent *agent);

// Like clue_forget, but also forgets other alarms of exactly the same age.
void clue_forget_all(Agent *agent);

// Call once a tick, after the action.
void clue_advance_time(Agent *agent);
