// The tick and the body that Prowl's agents and DetourCrowd's have in common.
#pragma once

#define TICK_SECONDS (1.0 / 30)
#define AGENT_RADIUS 0.4
#define AGENT_SPEED 3.5

// An agent this near to its goal has arrived.
#define ARRIVE 0.5

// An agent that covers more than this in a tick counts as moving.
#define LEAST_STEP (AGENT_SPEED * TICK_SECONDS / 4)
