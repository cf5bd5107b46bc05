#include "service/motion/avoidance/doorway.h"

#include "service/nav/corners.h"

// Distances here are in the agent's radii. An agent is in the way if it is nearer to a busy corner than to
// its goal, with that distance clamped between these two.
#define MIN_KEEP_CLEAR 3.5
#define MAX_KEEP_CLEAR 16

// A corner is busy if a moving agent is this near to it.
#define AT_CORNER 2.5

// The corners of one door are within this distance of each other.
#define WIDEST_DOOR 6

// The goal is crowded if the agents that are nearer to it have MIN_CROWD times this agent's footprint, and
// cover MIN_DENSITY of that circle.
#define MIN_CROWD 8
#define MIN_DENSITY 0.25

static const Wall *next_corner(WallScan *scan, const Map *map) {
    for (const Wall *wall; (wall = wall_scan_next(scan));) {
        Corner scratch;
        const Corner *corner = corner_after_wall(map, wall, &scratch);
        if (corner && corner->turn > 1 &&
            segments_within(scan->segment, (Segment){wall->line.to, wall->line.to}, scan->reach))
            return wall;
    }
    return NULL;
}

bool doorway_is_ahead(const Agent *agent, const PreferredVelocity *pref) {
    double reach = 2 * monster_size(agent->monster);
    WallScan scan;
    wall_scan_begin(&scan, agent->world->work, agent->map, (Segment){agent->motion.at, pref->end}, reach);
    return next_corner(&scan, agent->map);
}

// Returns the next busy corner of the scan, or NULL at the end.
static const Wall *next_busy_corner(Agent *agent, const PreferredVelocity *pref, WallScan *scan) {
    for (const Wall *wall; (wall = next_corner(scan, agent->map));)
        if (vec2_distance(wall->line.to, pref->end) > pref->route_left / 2 &&
            colliders_moving_at_corner(agent, wall, AT_CORNER * monster_size(agent->monster)))
            return wall;
    return NULL;
}

static double keep_clear_radius(const Agent *agent, const PreferredVelocity *pref) {
    double size = monster_size(agent->monster);
    return clamp(pref->route_left, MIN_KEEP_CLEAR * size, MAX_KEEP_CLEAR * size);
}

static bool is_in_the_way(Agent *agent, const PreferredVelocity *pref) {
    double reach = keep_clear_radius(agent, pref);
    WallScan scan;
    wall_scan_begin_at(&scan, agent->world->work, agent->map, agent->motion.at, reach);
    return next_busy_corner(agent, pref, &scan);
}

// The middle of the busy corners. The agent must be in the way of at least one.
static Vec2 middle_of_door(Agent *agent, const PreferredVelocity *pref) {
    double reach = keep_clear_radius(agent, pref) + WIDEST_DOOR * monster_size(agent->monster);
    Box corners = EMPTY_BOX;
    WallScan scan;
    wall_scan_begin_at(&scan, agent->world->work, agent->map, agent->motion.at, reach);
    for (const Wall *wall; (wall = next_busy_corner(agent, pref, &scan));)
        corners = box_with(corners, wall->line.to);
    return vec2_scale(vec2_add(corners.low, corners.high), 0.5);
}

static bool is_goal_crowded(Agent *agent, const PreferredVelocity *pref) {
    double radius = agent->monster->radius;
    double least = max_of(MIN_CROWD * radius * radius, MIN_DENSITY * pref->route_left * pref->route_left);
    // The first test is a quick rejection: from afar, even all the agents together are too few.
    return colliders_footprint(agent->world, pref->end, INFINITY) >= least &&
           colliders_footprint(agent->world, pref->end, pref->route_left) >= least;
}

SteeringMode doorway_make_way(Agent *agent, PreferredVelocity *pref) {
    if (!pref->request->stays || agent->motion.last_steering.mode >= STEER_PRESSING ||
        !pref->near->any_stands || !is_goal_crowded(agent, pref) || !is_in_the_way(agent, pref))
        return STEER_DIRECT;
    pref->is_in_doorway = true;
    if (!pref->last_leg)
        return STEER_DIRECT;
    Vec2 door = middle_of_door(agent, pref), axis = vec2_sub(pref->end, door),
         offset = vec2_sub(agent->motion.at, door);
    if (vec2_dot(axis, offset) <= 0)
        return STEER_DIRECT;
    bool goes_left = vec2_cross(axis, offset) > 0;
    pref->direction = vec2_scale(vec2_left(pref->direction), goes_left ? 1 : -1);
    pref->step = vec2_scale(pref->direction, pref->run);
    pref->look_ahead = max_of(pref->run, monster_size(agent->monster));
    pref->is_safe = false;
    return goes_left ? STEER_LEFT : STEER_RIGHT;
}
