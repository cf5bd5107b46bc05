// Moves a platformer along the platform that it is on, whether ground or a ladder.
#pragma once

#include "service/motion/platform/side_view.h"

typedef enum {
    WALK_ENDED,   // the agent is at the end of the walk
    WALK_ARRIVED, // the request is met, on the way
    WALK_UNFINISHED,
} WalkResult;

// `exit` is the edge that starts at `along`; or NULL if the route ends there.
WalkResult walking_go(Agent *agent, const SideView *view, const MoveRequest *request, double along,
                      const PlatformEdge *exit);

// Backs an agent that has arrived, or waits to jump, away from one that it overlaps.
void walking_make_room(Agent *agent, const SideView *view, double speed, bool is_at_exit);

// Takes the agent to a platform that joins its own.
void walking_take_join(Agent *agent, const SideView *view, const PlatformEdge *join);

// Fills in the decision's `link` for an agent on a ladder.
void walking_report_climb(Agent *agent, const SideView *view, Footing footing);

// Runs along the ground toward that side, through other agents, until a wall or a ledge. Returns the
// distance.
double walking_dash(Agent *agent, const SideView *view, double side, double distance);

// Returns how far along x the ground stays level from that footing, up to `distance`.
double walking_level_run(const SideView *view, Footing from, double side, double distance);
