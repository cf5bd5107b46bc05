// Crossing a map's links. Once an agent has entered a link, nothing that its brain does stops it.
#pragma once

#include "service/motion/motion.h"

// Starts an agent that stands at the link's entry across it, for the rest of the tick. `motion.is_held` then
// says whether the agent is still on the link.
void link_crossing_begin(Agent *agent, const Link *link, bool is_reversed, double speed);

// Carries on with the crossing that the agent is in, if any, as a tick begins.
void link_crossing_continue(Agent *agent);

// Fills in the decision's `link` for an agent that is on a link, but does not move in this tick.
void link_crossing_report(Agent *agent);

// Forgets a link that the agent is no longer approaching, or has got clear of.
void link_crossing_end_tick(Agent *agent);

// Returns the link that the agent remembers, or NULL if it has none or an edit has removed it.
const Link *link_crossing_link(const Agent *agent);

// Remembers that the agent is on its way into the link.
void link_crossing_approach(Agent *agent, const Link *link, bool is_reversed);
