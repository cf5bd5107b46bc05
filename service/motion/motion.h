// The straight steps that make up an agent's movement in one tick. Every way of moving is built from these.
#pragma once

#include "service/motion/locomotion.h"
#include "service/nav/walls.h"
#include "service/tick/agent.h"

// How far inside its stop distance an agent stops, as a share of that distance.
#define STOP_MARGIN 1e-3

// In seconds: the longest that a turning vehicle drives on one heading.
#define VEHICLE_SLICE 0.5

#define NO_DISTANCE 1e-9

// Even a monster of radius 0 keeps this far from walls, so that rounding its position never puts it in a
// wall.
#define LEAST_CLEARANCE (10 * SMALLEST_RADIUS)

// Returns how far the monster keeps from walls.
static inline double motion_clearance_of(const Map *map, const Monster *monster) {
    return map_clearance(map, max_of(monster->radius, LEAST_CLEARANCE));
}

static inline double motion_clearance(const Agent *agent) {
    return motion_clearance_of(agent->map, agent->monster);
}

// Sets `motion.start` and `motion.room`. The agent's entity must be located.
void motion_locate_start(Agent *agent);

// Returns a lower bound on the distance from the current position to any wall. The bound may be below 0.
double motion_wall_distance(const Agent *agent);

// A quick, conservative test: if true, a step that long meets no wall in any direction.
static inline bool motion_has_room(const Agent *agent, double run) {
    return motion_clearance(agent) + run < motion_wall_distance(agent);
}

static inline Point motion_point(const Agent *agent) {
    return (Point){agent->motion.at, agent->motion.height};
}

// Returns the spot that the agent would reach by going straight to `at`.
Spot motion_spot_at(const Agent *agent, Vec2 at);

// Returns the agent's placement at its current position.
Placement motion_placement(const Agent *agent);

// Returns the agent's placement if it stood at the spot.
Placement motion_placement_at(const Agent *agent, Spot spot);

// Returns the router for a body of that radius with the agent's map and filter.
Router *motion_router(const Agent *agent, double radius);

// Finds a route from the current position. The route lasts until the next query of its router.
Route motion_route(Agent *agent, Point goal);

// Takes the step without testing for collisions, and spends the time for it.
void motion_step(Agent *agent, Vec2 direction, double distance, double speed);

// Returns the displacement so far, divided by the whole tick.
Vec2 motion_velocity(const Agent *agent);

// Ends the tick's movement, and stores in the memory what the next tick needs.
void motion_finish(Agent *agent);

// Returns how much of a straight step the walls allow.
double motion_sweep(Agent *agent, Vec2 direction, double distance);

// Like motion_sweep, but from any spot.
double motion_sweep_from(const Agent *agent, Spot from, Vec2 direction, double distance);

// Returns the stop distance on the ground. For a request that `stays`, it is less by that many STOP_MARGINs.
double motion_stop_distance(const MoveRequest *request, double margins);

bool motion_has_arrived(const Agent *agent, const MoveRequest *request);

// Returns how far along the direction the agent arrives; infinity if it does not arrive within `run`.
double motion_arrival_within(const Agent *agent, const MoveRequest *request, Vec2 direction, double run);

// Takes a straight step, but stops on arriving. Returns whether the agent arrived.
bool motion_step_until_arrived(Agent *agent, const MoveRequest *request, Vec2 direction, double run,
                               double speed);

// Like motion_step_until_arrived, but a step that does not arrive uses up the rest of the tick.
MoveResult motion_step_off_route(Agent *agent, const MoveRequest *request, Vec2 direction, double run);

// Follows the route. MOVE_BLOCKED here means that the route ended before the agent arrived.
MoveResult motion_follow(Agent *agent, const MoveRequest *request, Route route);

// Turns the direction toward a waypoint by the request's jitter, unless the rest of the tick would then pass
// the waypoint, which is `length` away, or meet a wall. Returns whether the direction changed.
bool motion_jitter(Agent *agent, const MoveRequest *request, Vec2 *direction, double length);
