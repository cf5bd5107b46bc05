// Motion's part of an agent: what it remembers between ticks, and how far it has moved and turned in one.
#pragma once

#include "service/motion/avoidance/steering_state.h"
#include "service/motion/flight_state.h"
#include "service/nav/routing/route_cursor.h"

typedef struct {
    uint32_t path; // the path's key; 0 before the first patrol
    int point;     // the point that the agent is heading for
    bool backward;
    bool finished;    // the agent has reached `point`, which is the last or has a facing to wait with
    bool was_blocked; // the previous point could not be reached
    Duration wait;    // before the agent sets off
} PatrolMemory;

enum { MAX_ROUTE_KEY = (1 << 21) - 1, MAX_DOORS_KEY = (1 << 21) - 1, MAX_DOORS_WAIT = 800000 };

typedef struct {
    uint32_t key;        // a hash of the walls, the clearance and a fixed goal; 0 with no cached route
    uint32_t doors_key;  // a hash of the closed doors and the obstacles; 0 with none
    Duration doors_wait; // before the agent heeds a change of those
    bool is_stale;       // those have changed, so a route from a flow field ends with the wait
    double height;       // the agent's on the last tick, on a navmesh; else 0
    bool goal_moves;     // then the next two say where the goal was when the route was found
    Vec2 goal;
    double goal_height; // only with the cursor's `places`
    int goal_triangle;  // only without them
    int last_triangle;  // the moving goal's on the last tick
    RouteCursor cursor;
} CachedRoute;

// The places of a cached route are rounded to this fraction of the monster's size.
enum { PLACE_PARTS = 256 };

// A link stays behind an agent while the agent gets clear of the queue at its exit.
typedef enum { LINK_NONE, LINK_AHEAD, LINK_ENTERED, LINK_BEHIND } LinkStage;

enum { MAX_LINK_KEY = (1 << 28) - 1 };
#define MIN_LINK_SPEED 1e-4

typedef struct {
    LinkStage stage;
    int index;    // of the link, unless an edit has moved it
    uint32_t key; // a hash of the link's id
    bool is_reversed;
    Duration waited;        // for oncoming traffic, while the link is ahead; or the time since it was left
    Duration empty_for;     // while the link is ahead: how long nobody has been on it
    double progress, speed; // once the link is entered
} LinkCrossing;

// The agent's movement so far in this tick.
typedef struct {
    const Spot *start; // the posted position, on the agent's own map
    double room;       // as in Entity, on that map
    Vec2 at;           // the current position on the ground
    double height;     // as posted, until the agent walks on a navmesh
    double lift;       // a flyer's height above that, on a navmesh
    Point waypoint;    // the next point of the route
    Vec2 heading;      // the direction of the last step
    double walked, seconds_left;
    double seconds_held; // the first part of the tick, which went on a link, a jump or a fall
    bool is_held;        // the agent is still on a link or in the air, so no action may move it
    double approach;     // how near the agent means to come to its target
    bool steered;        // an action has moved the agent, or has turned it in order to move
    bool cramped;        // a route found no room for the agent's radius
    bool uses_cached_route;
    bool approaches_link;
    bool has_left_ground;        // the agent has been on a link in this tick
    SteeringState last_steering; // the previous tick's, with the posted velocity if there is one
    bool is_over_gap;            // a flyer has no floor under it
    FlightState *flight;         // NULL but for a flyer
} MotionState;

// What the body turns to face. A later mode overrules an earlier mode.
typedef enum { FACE_MOVEMENT, FACE_TARGET, FACE_AIM, FACE_LOCKED } FacingMode;

// The agent's turning so far in this tick.
typedef struct {
    FacingMode mode;
    bool turret_locked;
    int pick, turret_pick; // that the body faces in FACE_TARGET and FACE_AIM, and that a turret follows
    Vec2 want;             // the desired facing
    Vec2 posted_facing;    // when the tick began
    double seconds_left;
} TurnState;
