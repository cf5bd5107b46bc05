// A way of moving. A new way is a file that defines a Locomotion, and a row in locomotions.c. The steps that
// all ways share are in move.h.
#pragma once

#include "service/tick/agent.h"

// What an action asks of an agent's movement.
typedef struct MoveRequest MoveRequest;
struct MoveRequest {
    Point goal;
    double speed;
    double stop_distance; // the agent has arrived within this distance of the goal
    double height_gap;    // to the goal, where height counts toward `stop_distance`
    bool stays;           // the agent will stand there, so it goes a margin farther in than rounding can undo
    bool needs_sight;     // the agent has not arrived while a wall hides the goal
    bool persists;        // other agents may block the way to the goal, but that never ends the request
    bool goal_moves;      // the goal will have moved by the next tick
    double slack;         // if other agents block the way, arriving this much farther out will do
    double wall_slack;    // where a wall keeps agents from the goal, a crowd may begin this much farther out
    double jitter;        // degrees off the route, where there is room

    // With these two, the agent has arrived only where `can_stop` also allows it.
    const Placement *target;
    bool (*can_stop)(const Agent *agent, const MoveRequest *request, const Placement *self);

    const Route *route;   // the result of move_plan, if the caller has just called that; else NULL
    bool takes_one_route; // the Locomotion finds no other route, though some of the tick may be left
};

typedef enum { MOVE_RUNNING, MOVE_ARRIVED, MOVE_BLOCKED } MoveResult;

struct Locomotion {
    bool on_x_axis;      // the body moves and faces only along x, and distances are measured along x
    bool in_side_view;   // on a flat map the body is a platformer, and faces only along x
    bool forward_only;   // the body goes only the way that it faces
    bool keeps_to_route; // the body walks its route exactly, so a route can lead it out of a wall

    // Optional, in place of the router's route. The points may be stored in `points`.
    Route (*find_route)(Agent *agent, Point goal, Point points[2]);
    // Moves an agent that has not arrived, for the rest of the tick.
    MoveResult (*advance)(Agent *agent, const MoveRequest *request);
    // Optional. Runs in place of `advance` for an agent that has already arrived.
    MoveResult (*stay)(Agent *agent, const MoveRequest *request);
    // Optional. These run on every tick, before and after the agent's actions move it.
    void (*before_actions)(Agent *agent);
    void (*after_actions)(Agent *agent);
    // Optional. Returns how far the body can run along x from that point before its ground ends, up to
    // `distance`.
    double (*ground_ahead)(const Agent *agent, Vec2 from, double side, double distance);
};

typedef struct {
    const char *chosen_by; // a field of a monster's `movement` that is set, or the word of its `mode`
    const Locomotion *locomotion;
} LocomotionRow;

extern const Locomotion PLATFORMER, SIDE_SCROLLER, VEHICLE, WALKER;

// A monster gets the first row that it chooses. The last row, which nothing chooses, is the default.
extern const LocomotionRow LOCOMOTIONS[];

static inline bool is_on_x_axis(const Monster *monster) {
    return monster->locomotion->on_x_axis;
}

static inline bool is_platformer(const Agent *agent) {
    return agent->monster->locomotion->in_side_view && !map_is_navmesh(agent->map);
}

static inline bool faces_along_x(const Agent *agent) {
    return is_on_x_axis(agent->monster) || is_platformer(agent);
}

static inline bool is_forward_only(const Agent *agent) {
    return agent->monster->locomotion->forward_only;
}

// The nearest point that the agent's way of moving lets it stand on, walls aside.
static inline Vec2 motion_project(const Agent *agent, Vec2 point) {
    return is_on_x_axis(agent->monster) ? (Vec2){point.x, agent->motion.at.y} : point;
}
