// A platformer in the air. Each function moves the agent until it lands or the tick ends. It then has a
// footing, or `motion.is_held` is set, or it is wedged between walls.
#pragma once

#include "service/motion/platform/side_view.h"

void airborne_launch(Agent *agent, const SideView *view, Arc arc, Footing landing);

// Carries on with the agent's arc or its fall. An agent that has neither starts to fall.
void airborne_continue(Agent *agent, const SideView *view);

// Fills in the decision's `link` for an agent in the air.
void airborne_report(Agent *agent, const SideView *view);
