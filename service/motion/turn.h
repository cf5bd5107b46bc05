// Turns the body and the turret. Actions say where to face, and the agent turns after all actions have run.
#pragma once

#include "service/tick/agent.h"

// Starts the tick with the posted facing, or with the remembered facing if the posted vector is zero.
void turn_begin(Agent *agent, Vec2 posted);

// Each of these four overrules those before it. A zero direction, or a direction that a side-scroller cannot
// face, changes nothing.
void turn_toward(Agent *agent, Vec2 direction);
void turn_watch_target(Agent *agent);
void turn_aim_at_target(Agent *agent);
void turn_lock(Agent *agent, Vec2 direction);

// Keeps the turret on the subject, or the body if there is no turret.
void turn_face_subject(Agent *agent);

void turn_lock_turret(Agent *agent, Vec2 direction);

// Returns where a body or a turret would point after turning for that long.
Vec2 turn_predict(const Agent *agent, Vec2 direction, Vec2 want, double seconds);

// Turns a vehicle's body now, for at most `seconds`, and returns the time taken. The ease runs as if `boost`
// more degrees were left, so that the turn can finish.
double turn_steer(Agent *agent, Vec2 direction, double seconds, double boost);

void turn_finish(Agent *agent);
