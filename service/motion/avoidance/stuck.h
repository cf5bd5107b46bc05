// Stuck detection: a timer that decides when an agent that others keep from its goal stops trying.
#pragma once

#include "service/motion/avoidance/preferred_velocity.h"

// Starts this tick's SteeringState from the last tick's, and advances the timer. `blocked` says that a
// standing agent is in the way.
void stuck_update(Agent *agent, const PreferredVelocity *pref, bool blocked);

// Whether the agent has been stalled among moving agents for so long that it should shuffle to break the jam.
bool stuck_is_jammed(const Agent *agent, const PreferredVelocity *pref);

// The gap to a standing agent that covers every position where this agent could arrive, or infinity if there
// is none.
double stuck_distance_to_occupant(const Agent *agent, const PreferredVelocity *pref);

// Whether the agent is as near to the route's end as the others will let it get.
bool stuck_is_near_enough(const Agent *agent, const PreferredVelocity *pref);

// For a request that `stays`: whether the agent touches a standing agent, and has looked long enough for a
// nearer place in the crowd. `is_stuck` says that there is no way round.
bool stuck_should_settle(const Agent *agent, const PreferredVelocity *pref, bool is_stuck);

// Whether the agent is a vehicle that covers its goal, but has long had no room to turn onto the exact point.
bool stuck_is_parked(const Agent *agent, const PreferredVelocity *pref);

// For a pressing agent: returns how it can slide along walls and standing agents. Sets its mode to
// STEER_RESTING if it cannot slide, and otherwise to STEER_PRESSING.
Vec2 stuck_press_in(Agent *agent, const PreferredVelocity *pref);

// Whether the route's length has jumped since the last tick. It reads the length that stuck_update records.
bool stuck_has_new_goal(const Agent *agent, const PreferredVelocity *pref);
