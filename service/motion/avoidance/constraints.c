#include "service/motion/avoidance/constraints.h"

#include "service/motion/motion.h"
#include "service/nav/corners.h"
#include "service/nav/floors.h"

static bool violates(const Constraint *plane, Vec2 step) {
    return vec2_dot(plane->toward, step) > plane->most + NO_DISTANCE / 10;
}

bool constraints_allow(const Constraints *planes, Vec2 step) {
    bool is_broken = false;
    for (int i = 0; i < planes->count; i++)
        is_broken |= violates(&planes->items[i], step);
    return !is_broken;
}

// The one-dimensional step of the program: the point on the boundary of constraint `index` that is nearest to
// the preferred step and meets all earlier constraints.
static Vec2 nearest_on_edge(const Constraints *planes, int index, Vec2 preferred) {
    const Constraint *edge = &planes->items[index];
    Vec2 foot = vec2_scale(edge->toward, edge->most), along = vec2_left(edge->toward);
    double low = -INFINITY, high = INFINITY;
    for (const Constraint *other = planes->items; other < edge; other++) {
        double rate = vec2_dot(other->toward, along), room = other->most - vec2_dot(other->toward, foot);
        high = min_of(high, choose(rate > 1e-9, room / rate, INFINITY));
        low = max_of(low, choose(rate < -1e-9, room / rate, -INFINITY));
    }
    // Only rounding can make the interval empty.
    return low > high + NO_DISTANCE ? (Vec2){0, 0}
                                    : vec2_along(foot, along, clamp(vec2_dot(preferred, along), low, high));
}

// When the best step so far violates the next constraint, the new best step lies on that constraint's
// boundary.
Vec2 constraints_solve(const Constraints *planes, Vec2 preferred) {
    Vec2 step = preferred;
    for (int i = 0; i < planes->count; i++)
        if (violates(&planes->items[i], step))
            step = nearest_on_edge(planes, i, preferred);
    return step;
}

// Finds the direction into a wall that the agent stands exactly on. At a corner, only the wall that hinders
// the preferred step less applies. Returns false if the corner's other wall makes that choice for both.
static bool direction_into_wall(const Map *map, const Wall *wall, Vec2 at, Vec2 preferred, Vec2 *toward) {
    Vec2 normal = wall_normal(wall->line);
    if (vec2_distance(at, wall->line.from) <= TOLERANCE && is_corner_at(map, wall->edge))
        return false;
    Corner scratch;
    const Corner *corner =
        vec2_distance(at, wall->line.to) <= TOLERANCE ? corner_after_wall(map, wall, &scratch) : NULL;
    if (corner && vec2_dot(corner->normal_after, preferred) > vec2_dot(normal, preferred))
        normal = corner->normal_after;
    *toward = vec2_scale(normal, -1);
    return true;
}

static void keep_if_tight(Constraints *planes, int first, Constraint plane) {
    if (planes->count < first + MAX_WALL_CONSTRAINTS) {
        planes->items[planes->count++] = plane;
        return;
    }
    Constraint *loosest = &planes->items[first];
    for (int i = first + 1; i < planes->count; i++)
        if (planes->items[i].most > loosest->most)
            loosest = &planes->items[i];
    if (plane.most < loosest->most)
        *loosest = plane;
}

// On a navmesh, a wall belongs to another floor if the agent is behind it, or far above or below it.
static bool is_on_agents_floor(const Agent *agent, const Wall *wall, Vec2 at) {
    const Map *map = agent->map;
    Spot nearest = floors_spot_at_wall(agent->world->work, map, wall, segment_nearest(wall->line, at));
    return vec2_dot(wall_normal(wall->line), vec2_sub(at, wall->line.from)) > -TOLERANCE &&
           fabs(nearest.height - agent->motion.height) <=
               map->floors.max_step + vec2_distance(nearest.position, at);
}

void constraints_add_walls(Constraints *planes, const Agent *agent, Vec2 preferred, double run) {
    if (motion_has_room(agent, run))
        return;
    const Map *map = agent->map;
    Vec2 at = map_is_navmesh(map) ? lattice_position(motion_spot_at(agent, agent->motion.at).exact)
                                  : agent->motion.at;
    double clearance = motion_clearance(agent);
    int first = planes->count;
    WallScan scan;
    wall_scan_begin_at(&scan, agent->world->work, map, at, clearance + run);
    for (const Wall *wall; (wall = wall_scan_next(&scan));) {
        if (map_is_navmesh(map) && !is_on_agents_floor(agent, wall, at))
            continue;
        Vec2 offset = vec2_sub(segment_nearest(wall->line, at), at), toward = vec2_unit_or(offset, offset);
        double distance = vec2_length(offset);
        if (distance > TOLERANCE || direction_into_wall(map, wall, at, preferred, &toward))
            keep_if_tight(planes, first, (Constraint){toward, max_of(distance - clearance, 0)});
    }
}
