// The height that a flyer wants: its altitude, or low enough to strike its target.
#pragma once

#include "service/motion/locomotion.h"
#include "service/nav/flyer.h"

static inline bool is_flyer(const Agent *agent) {
    return agent->monster->mode == MODE_FLY;
}

// Only for a navmesh.
Flyer flight_flyer(const Agent *agent);

// How fast the flyer rises and sinks.
static inline double flight_climb_rate(const Agent *agent) {
    return max_of(agent->stats->speed, agent->stats->altitude);
}

// Returns the height of the floor that a flyer has under it, on any sort of map.
double flight_floor(const Agent *agent);

// Returns the height that the flyer wants at that point, over a floor at that height.
double flight_wanted_height(const Agent *agent, Vec2 at, double floor);

// Returns how far above or below the target a flyer stops, if it must come within `reach`.
double flight_gap_at_stop(const Agent *agent, const Placement *target, double reach);

// Return the placement at the height to which the agent would come, to be within `reach` of the target or to
// use the skill. They change nothing for an agent that does not fly.
Placement flight_placement_to_stop(const Agent *agent, const Placement *self, const Placement *target,
                                   double reach);
Placement flight_placement_to_strike(const Agent *agent, const Placement *self, const Placement *target,
                                     const Skill *skill);

// Sets the tick's descent toward the request's target, if it has one.
void flight_descend_for_request(Agent *agent, const MoveRequest *request);

// Sets the tick's descent to the entry of a link.
void flight_descend_to_link(Agent *agent, Point entry, double speed);

// Whether the flyer has yet to come down, or up, to the request's target.
bool flight_is_descending(const Agent *agent, const MoveRequest *request);

// After the actions: sets a descent for a skill that is running, or that is ready while the flyer hovers.
void flight_descend_for_skills(Agent *agent);

// The distance to a point on the ground, leaving out a flyer's altitude.
static inline double flight_distance_to_ground(const Agent *agent, Vec3 point) {
    if (!is_flyer(agent))
        return vec3_distance(agent_position(agent), point);
    Point from = agent_point_of(agent, agent_position(agent)), to = agent_point_of(agent, point);
    from.height =
        clamp(to.height, from.height - agent->stats->altitude, from.height + agent->stats->altitude);
    return quantize(point_distance(from, to));
}
