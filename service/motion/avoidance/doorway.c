#include "service/motion/avoidance/doorway.h"

// These are in its own sizes. It is in the way where it is nearer to a corner than to its goal, but always
// within the first of these, and never beyond the second.
#define NARROWEST_WAY 3.5
#define WIDEST_WAY 16

// A corner is in use if a walker is this near to it.
#define AT_CORNER 2.5

// The corners of one door are within this of each other.
#define WIDEST_DOOR 6

// A crowd at the goal is at least this many of its own bodies, that cover this share of the ground before it.
#define LEAST_CROWD 8
#define LEAST_COVER 0.25

static const Wall *next_corner(WallScan *scan, const Map *map, double reach) {
    for (const Wall *wall; (wall = wall_scan_next(scan));)
        if (wall->corner != NONE && map->corners[wall->corner].turn > 1 &&
            segments_within(scan->segment, (Segment){wall->line.to, wall->line.to}, reach))
            return wall;
    return NULL;
}

bool doorway_is_ahead(const Agent *agent, const Wish *wish) {
    double reach = 2 * monster_size(agent->monster);
    WallScan scan;
    wall_scan_begin(&scan, agent->world->work, agent->world->map, (Segment){agent->stride.at, wish->end},
                    reach);
    return next_corner(&scan, agent->world->map, reach);
}

// The middle of the corners that others are coming round. False if it is in no one's way.
static bool find_door(Agent *agent, const Wish *wish, Vec2 *middle) {
    double size = monster_size(agent->monster),
           way = clamp(wish->way_left, NARROWEST_WAY * size, WIDEST_WAY * size);
    double reach = way + WIDEST_DOOR * size;
    Vec2 at = agent->stride.at;
    Box corners = EMPTY_BOX;
    bool is_in_the_way = false;
    WallScan scan;
    wall_scan_begin(&scan, agent->world->work, agent->world->map, (Segment){at, at}, reach);
    for (const Wall *wall; (wall = next_corner(&scan, agent->world->map, reach));) {
        Vec2 corner = wall->line.to;
        if (vec2_distance(corner, wish->end) > wish->way_left / 2 &&
            traffic_is_busy_at(agent, corner, AT_CORNER * size)) {
            corners = box_with(corners, corner);
            is_in_the_way |= vec2_distance(corner, at) < way;
        }
    }
    if (is_in_the_way)
        *middle = vec2_scale(vec2_add(corners.low, corners.high), 0.5);
    return is_in_the_way;
}

static bool is_goal_crowded(Agent *agent, const Wish *wish) {
    double radius = agent->monster->radius;
    double least = greater(LEAST_CROWD * radius * radius, LEAST_COVER * wish->way_left * wish->way_left);
    // From afar, not even all the agents together are enough.
    return traffic_bulk_within(agent->world, wish->end, INFINITY) >= least &&
           traffic_bulk_within(agent->world, wish->end, wish->way_left) >= least;
}

Tack doorway_make_way(Agent *agent, const Errand *errand, Wish *wish, const Neighbours *near) {
    Vec2 door;
    if (!errand->stays || agent->last_gait.tack >= TACK_PRESSING || !near->any_stands ||
        !is_goal_crowded(agent, wish) || !find_door(agent, wish, &door))
        return TACK_NONE;
    Vec2 axis = vec2_sub(wish->end, door), offset = vec2_sub(agent->stride.at, door);
    wish->is_in_doorway = true;
    if (!wish->last_leg || vec2_dot(axis, offset) <= 0)
        return TACK_NONE;
    bool goes_left = vec2_cross(axis, offset) > 0;
    wish->direction = vec2_scale(vec2_left(wish->direction), goes_left ? 1 : -1);
    wish->step = vec2_scale(wish->direction, wish->run);
    wish->straight = greater(wish->run, monster_size(agent->monster));
    wish->allowed = false;
    return goes_left ? TACK_LEFT : TACK_RIGHT;
}
