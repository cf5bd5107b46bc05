// What crowd avoidance remembers about an agent between ticks.
#pragma once

#include "service/base/duration.h"

// How an agent deals with standing agents in its way: it passes them on one side, presses in among them, or
// rests against them.
typedef enum {
    STEER_DIRECT,
    STEER_RIGHT,
    STEER_LEFT,
    STEER_PRESSING,
    STEER_RESTING,
    STEERING_MODES
} SteeringMode;

typedef enum { TURNED_NEITHER, TURNED_LEFT, TURNED_RIGHT, TURN_SIDES } TurnSide;

// How long other agents have kept an agent from making progress. See starvation.h.
typedef struct {
    Duration time;      // less credit for progress
    double ground_lost; // how much longer the route is than the shortest that it has been
    bool starves;       // the agent has met oncoming traffic or been wedged near a wall, during this delay
} Delay;

// In microseconds. A starving agent with a longer delay stops yielding.
enum { LONG_DELAY = 7000000 };

// How an agent moved in a tick. Only the velocity is kept for an agent with no neighbours.
typedef struct {
    Vec2 velocity;
    double route_left; // the route's length as the tick began; 0 if the agent was going nowhere
    bool deflected;    // other agents have pushed the agent off its route during this move request
    SteeringMode mode;
    Duration stuck_time; // time lost to others, less credit for progress; while pressing, progress as time
    int heading;         // the route's compass direction, from 1 to HEADINGS; 0 for none
    int deadlock_wait;   // time spent head on with another agent near a wall, in units of 1 / FULL_WAIT
    double deadlock_at;  // `route_left` when the deadlock began; 0 if there is none
    TurnSide turned;     // how a vehicle turned as it swerved
    Delay delay;
} SteeringState;

enum { HEADINGS = 16, FULL_WAIT = 1000, MAX_DEADLOCK_WAIT = 4 * FULL_WAIT };

static inline int steering_heading_of(Vec2 direction) {
    // The tangents of half a heading's angle, and of one and a half.
    static const double FIRST = 0.198912367379658, SECOND = 0.668178637919299;
    double x = fabs(direction.x), y = fabs(direction.y);
    int steps = (y > FIRST * x) + (y > SECOND * x) + (x < SECOND * y) + (x < FIRST * y);
    steps = direction.x < 0 ? HEADINGS / 2 - steps : steps;
    return (direction.y < 0 ? HEADINGS - steps : steps) % HEADINGS + 1;
}

// The number of steps between two headings, the short way round; 0 if either is none.
static inline int steering_headings_apart(int one, int other) {
    int apart = (int)((unsigned)(one - other) % HEADINGS);
    return one == 0 || other == 0 ? 0 : apart > HEADINGS / 2 ? HEADINGS - apart : apart;
}
