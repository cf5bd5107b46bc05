// Motion's part of an agent: what it remembers between ticks, and how far it has moved and turned in one.
#pragma once

#include "service/motion/avoidance/steering_state.h"
#include "service/nav/routing/route_cursor.h"

typedef struct {
    uint32_t path; // the path's key; 0 before the first patrol
    int point;     // the point that the agent is heading for
    bool backward, finished;
    bool was_blocked; // the previous point could not be reached
    Duration wait;    // before the agent sets off
} PatrolMemory;

enum { MAX_ROUTE_KEY = (1 << 21) - 1, MAX_DOORS_KEY = (1 << 21) - 1, MAX_DOORS_WAIT = 800000 };

typedef struct {
    uint32_t key;        // a hash of the walls, the clearance and a fixed goal; 0 with no cached route
    uint32_t doors_key;  // a hash of the closed doors; 0 with none
    Duration doors_wait; // before the agent heeds a change of doors
    double height;       // the agent's on the last tick, on a navmesh; else 0
    bool goal_moves;     // then the next two say where the goal was when the route was found
    Vec2 goal;
    int goal_triangle;
    int last_triangle; // the moving goal's on the last tick
    RouteCursor cursor;
} CachedRoute;

// The agent's movement so far in this tick.
typedef struct {
    Vec2 at;        // the current position on the ground
    double height;  // as posted, until the agent walks on a navmesh
    Point waypoint; // the next point of the route
    Vec2 heading;   // the direction of the last step
    double walked, seconds_left;
    double seconds_held; // the first part of the tick, which went on a link, a jump or a fall
    bool is_held;        // the agent is still on a link or in the air, so no action may move it
    double approach;     // how near the agent means to come to its target
    bool steered;        // an action has moved the agent, or has turned it in order to move
    bool cramped;        // a route found no room for the agent's radius
    bool uses_cached_route;
    SteeringState last_steering; // the previous tick's, with the posted velocity if there is one
} MotionState;

// What the body turns to face. A later mode overrules an earlier mode.
typedef enum { FACE_MOVEMENT, FACE_TARGET, FACE_AIM, FACE_LOCKED } FacingMode;

// The agent's turning so far in this tick.
typedef struct {
    FacingMode mode;
    bool turret_locked;
    Vec2 want;          // the desired facing
    Vec2 posted_facing; // when the tick began
    double seconds_left;
} TurnState;
